import pytest

import rules
from tests.rules.table import Table, has
from tests.rules.twists.sound import KEYS, SAILOR, SOUND, come_back, go_round, keys_with, lane, rolled

FULL_LINE = SAILOR | has(ships="C4.11 C4.1 C5.11 C5.1", development="5 knight")


def siege(*others, **keys):
    return keys_with(*others, fleet={"path": ["A6", "A7"]}, fortresses=keys)


def armed(warships, keys=None, **more):
    table = rolled(keys or siege(), **{"red": FULL_LINE} | more)
    for _ in range(warships):
        table.play("red: play knight")
        go_round(table)
    return table


def test_the_settlement_and_first_ship_need_not_be_written_out():
    table = Table(siege())
    table.expect("blue.settlements = E3.2, blue.ships = E4.11, blue.points = 1")
    assert table.position["twists"]["fortresses"]["lanes"]["blue"]["fortress"] == table.named("E5.2")


@pytest.mark.parametrize("setup_on", [["C2"], []])
def test_ships_keep_to_their_lane_and_the_home_coast(setup_on):
    table = rolled(siege(), setup_on=setup_on)
    assert table.legal("red", "ship *") == sorted(table.named(f"ship {edge}") for edge in ("C3.1", "C3.3", "C4.1"))
    table.refuses("red: ship B3.3", "off_lane")


def test_a_lane_takes_no_road_and_its_corners_no_other_building():
    table = rolled(siege(), red=SAILOR | has(ships="C4.11 C4.1 E5.9"))
    table.refuses("red: settle E4.2", "foreign_lane")
    table.refuses("red: ship E4.1", "foreign_lane")
    table.play("red: settle C4.2")
    table.refuses("red: road C5.11", "lane")
    table.refuses("red: road C5.9", "not_at_home")


def test_off_the_home_island_only_the_beachhead_is_settled():
    table = rolled(siege("island_bonus"), red=FULL_LINE)
    assert table.legal("red", "settle *") == [table.named("settle C4.2")]
    table.play("red: settle C4.2")
    table.expect("red.points = 4")


def test_knights_arm_the_line_from_home_and_no_other_ship():
    table = armed(1, red=FULL_LINE | has(ships="C4.11 C3.3"))
    table.expect("twists.fortresses.lanes.red.warships = C4.11, red.movable = C3.3")
    table.refuses("red: play knight", "all_armed")


def test_only_the_last_ship_of_the_line_moves():
    armed(1).expect("red.movable = C5.1")


def test_an_attack_needs_a_full_lane_and_the_roll():
    rolled(siege()).refuses("red: attack", "line_too_short")
    Table(siege(), red=FULL_LINE).refuses("red: attack", "roll_first")


@pytest.mark.parametrize(
    ("die", "ships", "strength"), [(2, "C4.11 C4.1 C5.11 C5.1", 2), (3, "C4.11 C4.1 C5.11", 3), (4, "C4.11 C4.1", 3)]
)
def test_an_attack_weakens_the_fortress_or_costs_ships_and_ends_the_turn(die, ships, strength):
    table = armed(3)
    table.play(f"red: attack => {die}")
    table.expect(f"red.ships = {ships}, twists.fortresses.strength.red = {strength}, active = blue")
    table.expect(f"twists.fleet.warships.red = {min(3, len(ships.split()))}")


def test_a_taken_fortress_is_a_settlement_out_of_the_supply():
    table = armed(2, siege("island_bonus", strength=1), red=FULL_LINE | has(hand="2 grain 3 ore"))
    assert table.state.supply("red").settlements == 3
    table.play("red: attack => 1")
    table.expect("red.settlements = C3.2 C5.2, red.points = 4")
    assert table.state.supply("red").settlements == 3
    come_back(table)
    table.refuses("red: attack", "fortress_taken")
    table.play("red: city C5.2")


def test_nobody_wins_on_points_before_its_fortress_falls():
    table = armed(2, siege(strength=1), points=1)
    table.expect("winner = none")
    table.play("red: attack => 1")
    table.expect("winner = red, active = red")


def test_the_fleet_leaves_with_the_last_fortress_but_a_seven_still_steals():
    blue = FULL_LINE | has(settlements="E3.2", ships="E4.11 E4.1 E5.11 E5.1", hand="")
    table = rolled(siege(strength=1), seats=2, red=FULL_LINE | has(hand="1 ore"), blue=blue)
    table.play("red: play knight", "red: end", "blue: roll => 6 6", "blue: play knight", "blue: end")
    for seat in ("red", "blue"):
        table.expect("twists.fleet.at = A6")
        table.play(f"{seat}: roll => 6 6", f"{seat}: play knight", f"{seat}: attack => 1")
    table.play("red: roll => 6 6", "red: end", "blue: roll => 3 4", "blue: steal red => ore")
    table.expect("twists.fleet.at = none")


@pytest.mark.parametrize(("seats", "knights"), [(3, 14), (4, 19)])
def test_point_cards_leave_the_deck_or_become_knights(seats, knights):
    keys = siege(**KEYS["fortresses"], orange=lane("I")) | {"map": SOUND + "ore3 ore4 sea\n ore5 ore6 ore9 sea wood4"}
    state = Table(keys, seats=seats).state
    assert (state.deck.count("point"), state.deck.count("knight")) == (0, knights)
    assert rules.imagine(rules.view_for(state, "red")).deck == state.deck
