import pytest

import rules
from tests.rules.table import STRAIT, Table, has, scenario_text

# A lower die of 1 takes the fleet from its start to C4, which has the corners C3.2 and C3.4.
PATH = ["C5", "C4", "D4"]
FLEET = STRAIT | {"twists": {"fleet": {"path": PATH}}}


def armed(warships):
    """Red has that many warships, and is about to roll with the fleet at its start."""
    red = has(settlements="C3.2", ships="C4.11 C4.1", development="3 knight", hand="1 wool")
    table = Table(FLEET, seats=2, red=red)
    for _ in range(warships):
        table.play("red: play knight", "red: roll => 6 6", "red: end", "blue: roll => 6 6", "blue: end")
    return table


def test_the_fleet_sails_by_the_lower_die_round_its_ring():
    table = Table(FLEET)
    table.expect("twists.fleet.at = C5, robber = none, pirate = none")
    table.play("red: roll => 6 2")
    table.expect("twists.fleet.at = D4")
    table.play("red: end", "blue: roll => 2 2")
    table.expect("twists.fleet.at = C4")


def test_a_weaker_seat_loses_a_card_and_one_more_for_each_city():
    table = Table(FLEET, blue=has(settlements="C3.2", cities="B1.12", hand="2 wool 1 ore"))
    for impossible in ("blue wool", "blue ore ore", "red wool ore"):
        table.refuses(f"red: roll => 1 1, {impossible}", "impossible_chance")
    table.play("red: roll => 1 1, blue wool ore")
    table.expect("blue.hand = 1 wool, bank.ore = 19")


def test_the_fleet_attacks_before_anything_produces():
    table = Table(FLEET, blue=has(settlements="C3.2"))
    table.play("red: roll => 4 5")
    table.expect("twists.fleet.at = C4, blue.hand = 1 grain")


def test_seats_are_attacked_in_turn_order_from_the_roller():
    table = Table(
        STRAIT | {"twists": {"fleet": {"path": ["C4", "D3"]}}},
        red=has(settlements="D3.12", hand="2 ore"),
        white=has(settlements="D3.8", hand="1 wool"),
    )
    table.play("red: roll => 6 6, red ore", "red: end")
    assert table.play("blue: roll => 1 1").results == ("1 1", "white wool", "red ore")


def test_a_calm_hex_is_safe():
    table = Table(FLEET, twists={"fleet": {"path": PATH, "calm": ["C4"]}}, red=has(settlements="C3.2", hand="1 ore"))
    table.play("red: roll => 1 1")
    table.expect("red.hand = 1 ore")


def test_a_tie_does_nothing():
    table = armed(1)
    table.play("red: roll => 1 1")
    table.expect("red.hand = 1 wool")
    assert "end" in table.legal("red")


def test_on_a_seven_the_prize_is_taken_before_hands_are_counted():
    red = has(settlements="C3.2", ships="C4.11 C4.1", development="2 knight", hand="7 wool")
    table = Table(FLEET, seats=2, red=red, blue=has(hand="1 ore"))
    table.play("red: play knight", "red: roll => 6 6", "red: end", "blue: roll => 6 6", "blue: end")
    table.play("red: play knight", "red: roll => 1 6", "red: gold 1 wool", "red: discard 4 wool")
    assert table.legal("red") == ["steal blue"]
    table.refuses("red: robber C3", "not_now")
    table.play("red: steal blue => ore")
    table.expect("red.hand = 4 wool 1 ore")


def test_nothing_is_owed_on_a_seven_when_nobody_has_a_card():
    table = Table(FLEET)
    table.play("red: roll => 3 4", "red: end")
    table.expect("active = blue")


def test_a_knight_arms_a_ship_until_all_are_armed():
    table = armed(2)
    table.expect("twists.fleet.warships = 2 red, red.knights = 2")
    table.refuses("red: play knight", "all_armed")


def test_the_fleet_blocks_no_ship():
    table = Table(FLEET, red=has(settlements="C3.2", hand="2 wood 2 wool"))
    table.play("red: roll => 1 1, red wool", "red: ship C4.11")
    table.expect("twists.fleet.at = C4, red.ships = C4.11")


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"twists": {"fleet": {"path": PATH}, "pirate": {}}}, "`fleet` cannot go with `pirate`"),
        ({"robber": "C2"}, "`robber` key"),
        ({"pieces": {"ships": 0}}, "`ships = 0`"),
        ({"twists": {"fleet": {"path": ["C4", "C5", "B5"]}}}, "jumps from B5 to C4"),
        ({"twists": {"fleet": {"path": ["C3", "C4"]}}}, "Keep it at sea"),
        ({"twists": {"fleet": {"path": PATH, "calm": ["A1"]}}}, "not on `path`"),
    ],
)
def test_a_file_with_an_unsound_fleet_is_refused(keys, complaint):
    with pytest.raises(rules.ScenarioError, match=complaint):
        rules.read_scenario(scenario_text(FLEET, **keys))
