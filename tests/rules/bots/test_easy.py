"""Where `easy` is gentler than `strong`."""

from dataclasses import replace

from rules import BOTS, new_game, view_for
from rules.board.board import pips
from rules.bots.simulation import play_game
from tests.rules.bots.tables import STRONG, after, position, shipped

EASY = BOTS["easy"]()
BLUE = '[seats.blue]\nsettlements = ["D2.4"]\n'


def red(hand=""):
    return f'[seats.red]\nsettlements = ["B2.4"]\nhand = {{ {hand} }}\n'


def both(state, seat="red"):
    return [bot.choose(view_for(state, seat)) for bot in (EASY, STRONG)]


def test_it_takes_a_decent_site_and_leaves_the_best():
    state = new_game(shipped("new-shores"), 4, b"seed")
    easy, strong = both(state)
    assert easy != strong
    assert sum(pips(state.board.numbers.get(hex_)) for hex_ in state.board.grid.hexes_at[easy.args[0]]) >= 8


def test_its_robber_robs_nobody_if_it_can():
    easy, strong = both(position(red() + BLUE + "hand = { ore = 1 }\n", dice="3 4"))
    assert (easy.values["victim"], strong.values["victim"]) == (None, "blue")


def test_it_goes_to_the_bank_only_with_a_full_hand():
    state = position(red("wool = 4, grain = 2, ore = 2") + BLUE)
    assert [move.type for move in both(state)] == ["trade", "trade"]
    roomy = replace(state, scenario=replace(state.scenario, hand_limit=9))
    assert [move.type for move in both(roomy)] == ["end", "trade"]


def test_it_takes_a_fair_offer_that_brings_it_nothing_but_no_unfair_one():
    state = position(red("wool = 1") + BLUE + "hand = { wood = 3, wool = 3 }\n")
    fair, unfair = (after(state, "red", f"offer 1 wool for {count} wood") for count in (1, 2))
    assert [move.type for move in both(fair, "blue")] == ["accept", "decline"]
    assert both(unfair, "blue")[0].type == "decline"


def test_a_table_of_them_finishes_a_game():
    assert play_game(shipped("classic"), [EASY] * 3, 0).finished
