import pytest

from tests.rules.table import Table, has
from tests.rules.twists.sound import SAILOR, go_round, keys_with, rolled


def test_a_blank_hex_draws_a_number_and_gives_no_card_until_it_is_rolled():
    table = rolled(keys_with(number_bag={"numbers": [2, 9]}))
    table.expect("hexes.C5.number = none, hexes.G5.number = 9, twists.number_bag.blank = C5 E5")
    table.refuses("red: ship C4.1 => 5", "impossible_chance")
    table.play("red: ship C4.1 => 2", "red: settle C4.2")
    table.expect("hexes.C5.number = 2, red.hand.ore = 0, twists.number_bag.bag = 9")
    go_round(table, red_rolls="1 1")
    table.expect("red.hand.ore = 1")


def emptied(main, outer="ore", **seats):
    """The main island is A1 A2 A3. Red's ship is about to reach the blank A5, from A4.12."""
    keys = {"map": f"{main} sea {outer}", "twists": {"number_bag": {"main": "A1"}}}
    red = has(ships="A4.11", hand="1 wood 1 wool") | seats.pop("red", {})
    table = Table(keys, red=red, robber="A2", **seats)
    table.play("red: roll => 1 1", "red: ship A4.1")
    return table


@pytest.mark.parametrize(
    ("outer", "red", "blue", "hexes"),
    [
        ("ore", "A2.2", "", "A2 A3"),
        ("ore wool8", "A2.2", "", "A3"),
        ("ore", "A2.2", "A3.6", "A2"),
        ("ore wool8", "A2.2", "A3.6", "A1"),
        ("ore wool8", "A1.12", "A3.6", "A1 A3"),
    ],
)
def test_with_an_empty_bag_a_number_is_owed_and_the_conditions_give_way_last_first(outer, red, blue, hexes):
    table = emptied("wood4 wood6 wood5", outer, red=has(settlements=red), blue=has(settlements=blue))
    assert table.legal("red") == [f"number {hex_}" for hex_ in hexes.split()]


def test_a_six_moves_beside_an_eight_if_nothing_else_is_left_and_the_robber_stays():
    table = emptied("desert wood6 desert", "ore wool8")
    table.refuses("red: number A6", "no_number")
    table.play("red: number A2")
    table.expect("hexes.A2.number = none, hexes.A5.number = 6, robber = A2, twists.number_bag.blank = none")


def test_nothing_is_owed_when_the_main_island_has_no_number():
    table = emptied("desert desert desert")
    table.play("red: end")
    table.expect("hexes.A5.number = none")


def test_barren_hexes_are_never_blank():
    table = rolled(keys_with("number_bag", barren={"islands": ["C5"]}), red=SAILOR)
    assert table.play("red: ship C4.1").results == ()
    table.expect("twists.number_bag.blank = E5")
