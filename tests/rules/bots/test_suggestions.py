"""The ready-made replies: each works as it stands, and the first is the bot's own play."""

import random

import pytest

from rules import Cards, apply, imagine, new_game, parse, run, view_for
from rules.actions.offers import MakeOffer
from tests.rules.bots.tables import STRONG, after, awaited, position, shipped, suggested
from tests.rules.bots.test_strong import BLUE, red


def expect_sound(state, seat):
    view = view_for(state, seat)
    replies = STRONG.suggest(view)
    commands = [reply.commands for reply in replies]
    assert commands and len(set(commands)) == len(commands)
    assert len(replies) <= 5 + len(view.offers)
    assert len({place for reply in replies for place in reply.places}) <= 6
    for action in view.legal:
        assert action.type not in ("end", "accept") or action.command in commands
    for reply in replies:
        assert reply.why.startswith(("to ", "for ")) and not {'"', "\n"} & set(reply.why)
        for world in (state, imagine(view, seed=7)):
            outcome = run(world, seat, parse(reply.commands, state))
            assert outcome.refusal is None or (outcome.refused.type == "accept" and world is not state), reply
    return replies


@pytest.mark.parametrize(("slug", "players"), [("new-shores", 4), ("classic", 3)])
def test_the_first_reply_plays_a_whole_game_as_the_bot_does(slug, players):
    state = new_game(shipped(slug), players, b"seed")
    while not state.winner:
        seat = awaited(state)
        for action in expect_sound(state, seat)[0].actions:
            if not state.winner:
                assert action == STRONG.choose(view_for(state, seat))
                state, _ = apply(state, seat, action)
    assert state.won_by == "points"


def test_replies_hold_among_open_offers_and_after_odd_choices():
    chance = random.Random(1)
    state = new_game(shipped("new-shores"), 4, b"offers")
    accepted = 0
    while state.turn < 50 and not state.winner:
        seat = awaited(state)
        for maker in state.seats if state.task.kind == "turn" and not state.offers else ():
            if held := state.hands[maker].singles():
                give = chance.choice(held)
                get = chance.choice([other for other in Cards._fields if other != give])
                state, _ = apply(state, maker, MakeOffer.form(Cards.of(give), Cards.of(get)))
        reply = chance.choice(expect_sound(state, seat))
        accepted += "accept" in reply.commands
        state = run(state, seat, reply.actions).state
    assert accepted > 10


def test_in_set_up_a_reply_is_a_settlement_and_its_road_or_ship():
    state = new_game(shipped("new-shores"), 4, b"seed")
    replies = STRONG.suggest(view_for(state, "red"))
    assert len(replies) >= 3
    for reply in replies:
        settle, piece = reply.actions
        assert (settle.type, reply.places) == ("settle", settle.args) and piece.type in ("road", "ship")
        for hex_ in set(state.board.grid.hexes_at[settle.args[0]]) & state.board.numbers.keys():
            assert f"{state.board.terrain[hex_]} {state.board.numbers[hex_]}" in reply.why


def test_a_bought_card_needs_no_second_reply():
    assert "buy card; end" in suggested(position(red("wool = 1, grain = 1, ore = 1") + BLUE))


def test_a_steal_that_can_change_nothing_needs_no_second_reply():
    state = position(red() + BLUE + "hand = { ore = 1 }", dice="3 4")
    assert suggested(state)[0].endswith("blue; end")


def test_a_steal_that_may_complete_a_city_is_waited_for():
    state = position(red("grain = 2, ore = 2") + BLUE + "hand = { ore = 1, wood = 1 }", dice="3 4")
    assert suggested(state)[0].endswith("blue")


def test_a_discard_says_what_it_keeps():
    state = position(red() + BLUE + "hand = { wool = 4, grain = 2, ore = 3 }", dice="3 4")
    first, *others = STRONG.suggest(view_for(state, "blue"))
    assert (first.commands, first.why) == ("discard 4 wool", "to keep 2 grain and 3 ore: a city")
    assert others


def test_an_offer_is_suggested_with_what_it_pays_for_and_by_itself():
    state = position(red("grain = 2, ore = 2, wool = 1") + BLUE + "hand = { ore = 1 }")
    replies = suggested(after(state, "blue", "offer 1 ore for 1 wool"))
    assert replies[0] == "accept 1; city B2.4; end"
    assert {"accept 1", "end"} <= set(replies)


def test_a_winning_reply_says_so():
    cities = 'cities = ["B4.2", "C4.4", "B6.6", "C2.10"]'
    state = position("[pieces]\ncities = 5\n" + red("grain = 2, ore = 3", cities) + BLUE)
    assert STRONG.suggest(view_for(state, "red"))[0].why.endswith("wins the game")


def test_a_seat_with_nothing_to_decide_gets_no_replies():
    assert suggested(position(red() + BLUE), "blue") == []


def test_no_reply_ends_the_turn_past_a_steal_that_may_pay_for_something():
    state = position(red("wool = 1, grain = 1, wood = 1") + BLUE + "hand = { ore = 1, brick = 1 }", dice="3 4")
    steals = [commands for commands in suggested(state) if "blue" in commands]
    assert steals and not any(commands.endswith("end") for commands in steals)
