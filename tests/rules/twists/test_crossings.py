from tests.rules.table import Table, has
from tests.rules.twists.sound import SAILOR, go_round, keys_with, rolled

CROSSINGS = keys_with("crossings") | {"setup_on": []}
FAR = has(settlements="C5.12", hand="2 wood 2 wool")


def test_a_seat_sets_up_on_one_island_which_at_most_half_may_choose():
    table = Table(CROSSINGS, setup_rounds=2)
    table.refuses("red: settle E5.12", "closed_in_setup")
    table.play("red: settle C3.2", "red: road C3.3", "blue: settle E3.2", "blue: road E3.3")
    table.refuses("white: settle G3.2", "island_full")
    table.play("white: settle C5.12", "white: road C5.1")
    table.refuses("white: settle G3.2", "other_island")


def test_a_seat_that_owns_both_ends_has_the_points():
    table = rolled(keys_with(crossings={"points": 2}))
    table.play("red: ship C4.1", "red: settle C4.2")
    table.expect("red.points = 4")


def test_the_end_with_more_ships_has_the_points_and_those_ships_cannot_move():
    table = rolled(CROSSINGS, blue=FAR | has(ships="C5.11"))
    table.play("red: ship C4.1")
    go_round(table)
    table.expect("red.points = 2, blue.points = 1")
    table.refuses("red: move C4.1 to C3.3", "in_crossing")


def test_a_tie_goes_to_the_active_seat_which_then_keeps_it():
    table = rolled(CROSSINGS, blue=FAR | has(settlements="C4.2"))
    table.play("red: end", "blue: roll => 6 6", "blue: ship C4.1", "blue: end")
    table.play("white: roll => 6 6", "white: end", "red: roll => 6 6")
    table.expect("red.points = 1, blue.points = 2")


def test_a_tie_made_by_a_third_seat_waits_for_an_owner_to_be_active():
    blue, white = has(settlements="C5.12", ships="C5.11"), has(settlements="C3.2", ships="C4.11")
    table = rolled(CROSSINGS, red=has(ships="C5.9", hand="1 wood 1 wool"), blue=blue, white=white)
    table.play("red: ship C4.1")
    table.expect("red.points = 0, blue.points = 1, white.points = 1")
    table.play("red: end")
    table.expect("blue.points = 2, white.points = 1")


def test_a_building_on_the_chain_cuts_the_crossing():
    blue = has(settlements="C5.2", ships="C4.1 C5.11 C5.1")
    table = rolled(CROSSINGS, red=SAILOR | has(ships="C4.11 C5.9"), blue=blue)
    table.expect("blue.points = 2")
    table.play("red: settle C4.2")
    table.expect("blue.points = 1, red.points = 3")


def test_a_pair_counts_once_and_all_its_shortest_chains_count():
    red = has(settlements="C4.10", ships="C4.11 C4.9 C4.7")
    blue = has(settlements="C4.4", ships="C4.1 C4.3")
    table = rolled(CROSSINGS, red=red, blue=blue, white=has(ships="C4.5"))
    table.expect("red.points = 2, blue.points = 1, white.points = 0")
