"""The bot's judgement, one position at a time."""

import os
import subprocess
import sys

import pytest

from rules import BOTS, apply, new_game, view_for
from rules.board.board import pips
from rules.bots.simulation import play_game
from tests.rules.bots.tables import STRONG, after, awaited, chosen, position, rolled, shipped, suggested

BLUE = '[seats.blue]\nsettlements = ["D2.4"]\n'


def red(hand="", more=""):
    return f'[seats.red]\nsettlements = ["B2.4"]\nhand = {{ {hand} }}\n{more}\n'


def test_its_first_settlement_is_among_the_richest():
    state = new_game(shipped("new-shores"), 4, b"seed")
    board = state.board
    view = view_for(state, "red")

    def richness(action):
        return sum(pips(board.numbers.get(hex_)) for hex_ in board.grid.hexes_at[action.args[0]])

    assert richness(STRONG.choose(view)) >= max(map(richness, view.legal)) - 2


def test_it_trades_with_the_bank_to_complete_a_city():
    state = position(red("wool = 4, grain = 2, ore = 2") + BLUE)
    assert suggested(state)[0] == "trade 4 wool for 1 ore; city B2.4; end"


def test_it_does_not_trade_for_nothing():
    assert chosen(position(red("wool = 4") + BLUE)) == "end"


def test_it_spends_a_hand_that_a_seven_would_halve():
    state = position(red("brick = 2, wool = 4, grain = 4") + BLUE)
    assert after(state, "red", suggested(state)[0]).card_count("red") <= 7


def test_it_moves_an_idle_ship_towards_a_new_island():
    pieces = 'settlements = ["B4.4"]\nships = ["B4.3"]\n'
    state = position(f"[pieces]\nships = 1\nroads = 0\n[twists.island_bonus]\n[seats.red]\n{pieces}{BLUE}")
    assert chosen(state) == "end", "one ship cannot reach any site, so it stays"
    pieces = 'settlements = ["B4.4"]\nships = ["B4.3", "B4.5"]\n'
    state = position(f"[pieces]\nships = 2\nroads = 0\n[twists.island_bonus]\n[seats.red]\n{pieces}{BLUE}")
    assert chosen(state).endswith(" to B5.7")


def test_it_discards_what_its_city_does_not_need():
    state = position(red("wool = 4, grain = 2, ore = 3") + BLUE, dice="3 4")
    assert chosen(state) == "discard 4 wool"


def test_it_takes_the_gold_that_completes_a_city():
    state = position('[seats.red]\nsettlements = ["B6.6"]\nhand = { grain = 2, ore = 2 }\n' + BLUE, dice="2 2")
    assert chosen(state) == "gold 1 ore"


def test_the_robber_goes_to_a_rival_and_not_to_its_own_hex():
    blue = '[seats.blue]\ncities = ["B3.4"]\nhand = { ore = 1 }\n'
    assert chosen(position(red() + blue, dice="3 4")) == "robber B4 blue"


def test_a_knight_drives_the_robber_off_before_the_roll():
    state = position('robber = "B3"\n' + red(more="development = { knight = 1 }") + BLUE, dice=None)
    assert chosen(state) == "play knight"


def test_monopoly_names_what_the_others_hold():
    blue = BLUE + "hand = { grain = 6, wood = 1 }\n"
    assert chosen(position(red(more="development = { monopoly = 1 }") + blue)) == "play monopoly grain"


class TestOffers:
    def offered(self, offer, hand="grain = 2, ore = 2, wool = 2", maker=""):
        red_seat = f'[seats.red]\nsettlements = ["D2.4"]\nhand = {{ ore = 1, wood = 1 }}\n{maker}\n'
        blue_seat = f'[seats.blue]\nsettlements = ["B2.4"]\nhand = {{ {hand} }}\n'
        return position(red_seat + blue_seat, commands=f"offer {offer}")

    def test_it_accepts_one_that_completes_its_city(self):
        assert chosen(self.offered("1 ore for 1 wool"), "blue") == "accept 1"

    def test_it_declines_one_that_takes_what_it_needs(self):
        assert chosen(self.offered("1 wood for 2 ore"), "blue") == "decline 1"

    def test_it_answers_one_that_it_cannot_pay(self):
        assert chosen(self.offered("1 ore for 1 wool", hand=""), "blue") == "decline 1"

    def test_it_gives_nothing_to_a_seat_that_is_about_to_win(self):
        cities = 'cities = ["B4.2", "C4.4", "B6.6", "C2.10"]'
        assert chosen(self.offered("1 ore for 1 wool", maker=cities), "blue") == "decline 1"

    def test_a_payable_offer_is_suggested_even_if_it_is_bad(self):
        assert suggested(self.offered("1 wood for 2 ore"), "blue") == [
            "decline 1",
            "offer 1 wool for 1 ore",
            "accept 1",
        ]

    def test_a_time_out_declines(self):
        assert STRONG.least_harm(view_for(self.offered("1 ore for 1 wool"), "blue")).command == "decline 1"


class TestTimeOuts:
    def test_a_rich_seat_rolls_and_ends_and_spends_nothing(self):
        state = position(red("grain = 2, ore = 3", "development = { knight = 1 }") + BLUE, dice=None)
        assert STRONG.least_harm(view_for(state, "red")).command == "roll"
        assert STRONG.least_harm(view_for(rolled(state, "1 1"), "red")).command == "end"

    def test_the_robber_goes_where_it_hurts_nobody(self):
        state = position(red() + BLUE + "hand = { ore = 1 }", dice="3 4")
        hex_, victim = STRONG.least_harm(view_for(state, "red")).args
        assert victim is None
        assert state.board.grid.corners_of[hex_].isdisjoint(state.all_buildings())

    def test_a_table_of_silent_seats_gets_through_set_up_and_on(self):
        state = new_game(shipped("new-shores"), 4, b"seed")
        while state.turn < 40:
            seat = awaited(state)
            state, _ = apply(state, seat, STRONG.least_harm(view_for(state, seat)))
        assert all(len(state.buildings(seat)) == 2 for seat in state.seats)


class TestPlans:
    def test_they_can_be_carried_out_in_their_order(self):
        plans = STRONG.plans(view_for(position(red() + BLUE), "red"))
        assert "city B2.4" in [plan.command for plan in plans]
        rich = position(red("wood = 9, brick = 9, wool = 9, grain = 9, ore = 9") + BLUE)
        assert after(rich, "red", "; ".join(plan.command for plan in plans)).points("red") > 1

    def test_there_are_none_in_set_up(self):
        assert STRONG.plans(view_for(new_game(shipped("classic"), 2, b"seed"), "red")) == []


@pytest.mark.parametrize("seat", range(4))
def test_it_beats_three_random_seats(seat):
    bots = [BOTS["strong" if at == seat else "random"](at) for at in range(4)]
    played = play_game(shipped("new-shores"), bots, seat)
    assert played.winner == played.record.start().seats[seat]


def test_random_seats_keep_ending_their_turns_and_the_limit_is_no_finish():
    played = play_game(shipped("new-shores", turn_limit=60), [BOTS["random"]()] * 4, 1)
    assert (played.turns, played.finished) == (60, False)


def test_a_game_is_the_same_in_every_process():
    """Sets of names are ordered by a hash that differs from process to process."""
    program = (
        "from rules.bots.simulation import play_game; from tests.rules.bots.tables import STRONG, shipped;"
        "print(play_game(shipped('new-shores'), [STRONG] * 4, 5).record.moves)"
    )
    games = {
        subprocess.check_output([sys.executable, "-c", program], env={**os.environ, "PYTHONHASHSEED": hashing})
        for hashing in "12"
    }
    assert len(games) == 1
