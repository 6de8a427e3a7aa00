import ast
import copy
import json
import pickle
from pathlib import Path
from string import Formatter

import pytest

import rules
from rules.engine.legal import ask_of
from rules.engine.prices import current_prices, price_list
from rules.state.message import Message, PlaceName, Wording
from rules.state.message_json import message_from_json, message_to_json
from rules.state.names import terrain_name, what_lies_at
from rules.twists import all_twists
from tests.rules.table import STRAIT, Table, has

NAMES = {"red": "Ann", "blue": "Bob", "white": "Cy"}
TEMPLATES = {"Message": slice(1), "plural": slice(2), "in_context": slice(2)}
MAY_PASS_TEMPLATES_ON = ("message.py", "message_json.py")


def rolled(dice="1 1", **seats):
    table = Table(STRAIT, **seats)
    table.play(f"red: roll => {dice}")
    return table


def message_calls():
    for file in Path(rules.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            makes_one = isinstance(node, ast.Call) and getattr(node.func, "id", None) in TEMPLATES
            if makes_one and file.name not in MAY_PASS_TEMPLATES_ON:
                yield f"{file.name}:{node.lineno}", node.args[TEMPLATES[node.func.id]], node.keywords


def test_every_template_is_a_literal_that_uses_its_parameters():
    calls = list(message_calls())
    assert len(calls) > 100
    for where, templates, keywords in calls:
        assert all(isinstance(template, ast.Constant) for template in templates), where
        fields = {field for _, field, _, _ in Formatter().parse(templates[-1].value)}
        assert {keyword.arg for keyword in keywords} <= fields, where


def test_a_refusal_keeps_its_cause_apart_from_its_advice():
    refusal = rolled().refuses("red: roll")
    assert str(refusal.cause) == "The dice have been rolled in this turn."
    assert refusal.message == str(refusal.sentence) == f"{refusal.cause} You can play `end`."


def test_a_refusal_calls_seats_what_its_reader_does():
    sentence = Table(STRAIT).refuses("blue: roll").sentence
    assert Wording(NAMES).text(sentence) == "It is not your move. The game is waiting for Ann to roll the dice."


def test_an_ask_is_worded_for_the_seat_for_the_others_and_for_a_subject():
    state = rolled("3 4", blue=has(hand="8 wool")).state
    assert [Wording(NAMES).text(message) for message in ask_of(state, "blue")] == [
        "Please discard 4 cards.",
        "The game is waiting for Bob to discard 4 cards.",
        "Discard 4 cards",
    ]
    assert rules.waiting(state) == [("blue", "discard", "discard 4 cards")]


def test_a_wording_can_say_what_lies_at_the_place_of_a_stored_event():
    table = rolled(red=has(settlements="C3.2", hand="2 grain 3 ore"))
    event = table.play("red: city C3.2").events[0]

    class WithHexes(Wording):
        def place(self, place):
            return f"{place} ({what_lies_at(table.state.board, place)})"

    stored = message_from_json(json.loads(json.dumps(message_to_json(event.sentence()))))
    assert stored.params["place"] == PlaceName(event.corner)
    assert event.text() == f"Red built a city at {event.corner}."
    assert WithHexes().text(stored) == f"Red built a city at {event.corner} (grain 9)."


def test_a_suggestion_is_still_three_values_and_offers_its_message():
    (suggestion,) = rules.BOTS["strong"]().suggest(rules.view_for(rolled().state, "red"))
    for each in (suggestion, copy.deepcopy(suggestion), pickle.loads(pickle.dumps(suggestion))):
        _, why, _ = each
        assert json.dumps(why) == '"to pass the dice to blue"'
        assert Wording(NAMES).text(each.sentence) == "to pass the dice to Bob"


def test_another_bots_reason_is_shown_as_it_wrote_it():
    assert Wording(NAMES).text(rules.Suggestion((), "to annoy {red}").sentence) == "to annoy {red}"


@pytest.mark.parametrize(("viewer", "cards"), [("red", {"point_cards": 2}), ("blue", {})])
def test_point_cards_are_a_source_of_points_only_for_who_may_see_them(viewer, cards):
    view = rules.view_for(Table(STRAIT, red=has(cities="C3.2", development="2 point")).state, viewer)
    assert {source.key: source.points for source in view.points_by_source("red")} == {"cities": 2} | cards
    assert view.point_sources("red") == {"cities": 2}


def test_the_price_list_leaves_out_ships_where_there_are_none():
    prices = price_list(Table(STRAIT, pieces={"ships": 0}).state.scenario)
    assert [str(price.name) for price in prices] == ["road", "settlement", "city", "development card"]
    assert prices[2].cards == rules.Cards(grain=2, ore=3)


def test_a_free_road_has_no_current_price():
    table = rolled(red=has(settlements="C3.2", development="1 roads"))
    assert current_prices(table.state, "red")["road"] == rules.Cards(wood=1, brick=1)
    table.play("red: play roads")
    assert "road" not in current_prices(table.state, "red")


def test_a_twists_terrain_has_a_name_to_translate():
    assert "fog" in all_twists()["fog"].terrains
    assert terrain_name("fog") == Message("fog")
