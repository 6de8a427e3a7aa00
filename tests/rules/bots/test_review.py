"""Luck, and the judging of one decision."""

from dataclasses import replace

import pytest

from rules import apply, parse, view_for
from rules.bots.review.judging import mistake_in
from rules.bots.review.luck import luck_of_roll
from rules.state.cards import NO_CARDS
from tests.rules.bots.tables import position

# Red has a city on wood 8 alone, and a settlement on gold 4 alone.
ESTATE = '[seats.red]\ncities = ["B2.12"]\nsettlements = ["B6.12"]\n'
NEAR_THE_END = """
[seats.red]
cities = ["B2.12", "B3.12", "B4.12"]
settlements = ["D3.6"]
development = { point = 2 }
hand = { wood = 4, grain = 2, ore = 2 }
[seats.blue]
cities = ["C2.10", "C4.2", "C3.6", "B6.12"]
settlements = ["C6.6"]
hand = { grain = 2, ore = 3 }
"""


def luck_of(state, dice):
    [roll] = parse("roll", state)
    return luck_of_roll(state, apply(state, "red", roll, [dice])[1])


@pytest.mark.parametrize(("dice", "cards"), [("4 4", 2), ("2 2", 1), ("3 4", 0), ("1 1", 0)])
def test_luck_counts_cities_twice_and_gold_too(dice, cards):
    luck = luck_of(position(ESTATE, dice=None), dice)
    assert luck == {"red": (cards, pytest.approx((2 * 5 + 3) / 36)), "blue": (0, 0)}


def test_nothing_is_expected_from_under_the_robber():
    state = replace(position(ESTATE, dice=None), robber="B2")
    assert luck_of(state, "4 4")["red"] == (0, pytest.approx(3 / 36))


def test_what_the_bank_could_not_pay_was_not_brought():
    assert luck_of(replace(position(ESTATE, dice=None), bank=NO_CARDS), "4 4")["red"].cards == 0


def judged(state, command):
    [played] = parse(command, state)
    return mistake_in(played, view_for(state, "red"), ())


def test_a_better_move_comes_with_what_it_leads_up_to():
    mistake = judged(position(NEAR_THE_END), "end")
    assert [action.command for action in mistake.better] == ["trade 4 wood for 1 ore", "city D3.6"]
    assert mistake.chance_better == 1 > mistake.chance_played


def test_the_first_step_to_a_win_is_no_mistake():
    assert judged(position(NEAR_THE_END), "trade 4 wood for 1 ore") is None
