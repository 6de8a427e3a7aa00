"""A twist that the bot has never heard of is played to a win through its goals alone."""

import re
from dataclasses import dataclass

import pytest

from rules import Cards, new_game, read_scenario, run, shipped_scenarios, view_for
from rules.actions.building import Laid
from rules.actions.turns import AFTER_ROLL, end_turn
from rules.bots.simulation import play_game
from rules.frame.forms import Form
from rules.frame.rule import Ask, Decision, Rule
from rules.frame.twist import Goal, Twist
from rules.state.message import Message
from rules.state.table import Task
from tests.rules.bots.tables import COVES, STRONG, awaited, position, shipped, suggested, with_twist
from tests.rules.bots.test_strong import BLUE, red
from tests.rules.bots.test_suggestions import expect_sound

FAR_EDGE = "H4.5"
FAR_CORNER = "H7.4"
TRIBUTE = Cards(brick=3, wood=1, grain=1)


class PayTribute(Rule):
    form = Form("tribute", "tribute", Message("Pay tribute."), "tribute")
    during = (AFTER_ROLL,)
    cost = TRIBUTE

    def perform(self, draft, seat):
        Quest.of(draft).note(draft, seat)
        draft.owe(Task("omen", seat))


class ReadOmen(Rule):
    form = Form("omen", "omen {hex}", Message("Take a card of a hex."), "omen B3")
    during = ("omen",)

    def choices(self, state, seat):
        return [("D4",), ("B4",)]

    def perform(self, draft, seat, hex_):
        draft.done(seat)
        if hex_ == "B4":
            draft.take(seat, Cards(grain=1).shared_with(draft.bank))


class Rest(Rule):
    form = Form("rest", "rest", Message("End the turn."), "rest")
    during = (AFTER_ROLL,)

    def perform(self, draft, seat):
        end_turn(draft)


@dataclass(frozen=True, kw_only=True)
class Quest(Twist):
    """Nobody wins before doing a deed that no point would lead to."""

    name = "quest"
    title = Message("Quest")
    rules = (PayTribute(), ReadOmen(), Rest())
    decisions = (Decision("omen", "omen", lambda table, seat: Ask(*[Message("Read the omen")] * 3)),)

    deed: str

    def setup(self, draft):
        self.remember(draft, ())

    def note(self, draft, seat):
        self.remember(draft, (*self.memory(draft), seat))

    def react(self, draft, event):
        if self.deed == "ship" and isinstance(event, Laid) and (event.piece, event.edge) == ("ship", FAR_EDGE):
            self.note(draft, event.seat)
        if self.deed == "buy" and event.type == "card_drawn":
            self.note(draft, event.seat)

    def allows_win(self, table, seat):
        if self.deed == "settle":
            return FAR_CORNER in table.buildings(seat)
        return self.memory(table).count(seat) >= {"ship": 1, "act": 4, "buy": 8}.get(self.deed, 0)

    def advise(self, table, seat):
        if self.deed == "rest":
            yield Goal("act", 1, Message("to rest"), action=Rest.form())
        elif not self.allows_win(table, seat):
            yield {
                "ship": Goal("ship", 2, Message("to reach the wreck"), place=FAR_EDGE),
                "settle": Goal("settle", 4, Message("to reach the shrine"), place=FAR_CORNER),
                "act": Goal("act", 1, Message("to pay tribute"), action=PayTribute.form(), cost=TRIBUTE),
                "buy": Goal("buy", 0.5, Message("to gather cards")),
            }[self.deed]


@pytest.mark.parametrize("deed", ["ship", "act", "buy"])
def test_a_gate_is_passed_by_following_the_goal(deed):
    played = play_game(with_twist(shipped("new-shores", points=8), Quest(deed=deed)), [STRONG] * 2, 1)
    assert played.finished
    assert played.turns < 200


def test_a_gate_on_a_far_corner_is_passed_in_most_games():
    """Not in all: both seats may use up their pieces elsewhere, and then nobody can win."""
    scenario = with_twist(shipped("new-shores", points=8, turn_limit=200), Quest(deed="settle"))
    assert sum(play_game(scenario, [STRONG] * 2, seed).finished for seed in range(5)) >= 4


def test_an_unknown_decision_gets_the_answer_that_pays():
    played = play_game(with_twist(shipped("new-shores", points=8), Quest(deed="act")), [STRONG] * 2, 1)
    assert {move.partition(": ")[2] for move in played.record.moves if "omen" in move} == {"omen B4"}


def test_a_goal_that_ends_the_turn_comes_after_the_builds():
    scenario = with_twist(read_scenario(COVES + red("grain = 2, ore = 3") + BLUE), Quest(deed="rest"))
    state = new_game(scenario, 2, b"seed")
    while not any(action.type == "end" for action in view_for(state, "red").legal):
        state = run(state, awaited(state), [STRONG.choose(view_for(state, awaited(state)))]).state
    assert suggested(state)[0] == "city B2.4; rest"


def test_a_knight_does_what_the_twist_makes_of_it():
    fleet = '[twists.fleet]\npath = ["A1", "A2", "B1"]\n'
    seat = '[seats.red]\nsettlements = ["B4.4"]\nships = ["B4.3"]\ndevelopment = { knight = 1 }\n'
    first = STRONG.suggest(view_for(position(fleet + seat + BLUE, dice=None), "red"))[0]
    assert (first.commands, first.why) == ("play knight; roll", "to arm a ship")


FOG = """
[twists.fog]
terrain = { sea = 2, ore = 2, gold = 2, wood = 3 }
numbers = [6, 9, 4, 5, 10, 3, 8]
"""
SMALL_ISLANDS = re.compile(r"brick9(?= +sea)|gold4|wool10|ore6|wood2|ore3|grain8|gold5|brick11")
FLEET = '[twists.fleet]\npath = ["G3", "G4", "G5", "H5", "I5", "I4", "I3", "H2"]\n'


@pytest.mark.parametrize(("twist", "sign"), [(FOG, "fog_lifted"), (FLEET, "fleet_sailed")], ids=["fog", "fleet"])
def test_replies_hold_where_chance_hides_in_other_moves(twist, sign):
    text = shipped_scenarios()["new-shores"]
    if twist == FOG:
        text = SMALL_ISLANDS.sub("fog", text)
    state = new_game(read_scenario(text + twist, {"pirate": False, "points": 10, "turn_limit": 300}), 4, b"seed")
    seen = set()
    while not state.winner:
        outcome = run(state, awaited(state), expect_sound(state, awaited(state))[0].actions)
        seen |= {event.type for move in outcome.applied for event in move.events}
        state = outcome.state
    assert state.won_by == "points" and sign in seen
