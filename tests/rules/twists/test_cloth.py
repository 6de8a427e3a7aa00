from tests.rules.table import Table, has
from tests.rules.twists.sound import SAILOR, go_round, keys_with, rolled

VILLAGE = {"at": "C4.2", "number": 2}
TRADER = SAILOR | has(ships="C4.11 C4.1")
BLUE_TRADER = has(settlements="C5.6", ships="C5.7 C5.9")


def cloth(*others, **keys):
    return keys_with(*others, cloth={"villages": [VILLAGE]} | keys)


def test_reaching_a_village_earns_a_cloth_and_closes_the_line():
    table = rolled(cloth())
    table.play("red: ship C4.1")
    shown = {"at": table.named("C4.2"), "number": 2, "cloth": 4, "traders": ["red"]}
    assert table.position["twists"]["cloth"]["villages"] == [shown]
    go_round(table)
    table.expect("twists.cloth.held = 1 red, red.points = 1, red.movable = none")


def test_a_village_takes_no_building_and_blocks_no_ship():
    table = rolled(cloth(), red=TRADER)
    table.refuses("red: settle C4.2", "village")
    table.play("red: ship C5.11", "red: settle C5.12")


def test_ships_that_join_no_building_do_not_trade_until_one_is_built():
    table = rolled(cloth(), red=SAILOR | has(ships="C5.11"))
    table.expect("twists.cloth.held = none")
    table.play("red: settle C5.12")
    table.expect("twists.cloth.held = 1 red")


def test_the_number_pays_despite_the_pirate_and_two_cloth_are_a_point():
    table = Table(keys_with(cloth={"villages": [VILLAGE]}, pirate={"at": "C4"}), red=TRADER, robber="C5")
    table.play("red: roll => 1 1")
    table.expect("twists.cloth.held = 2 red, red.points = 2, red.cards = 16")


def test_the_reserve_makes_up_a_lack_but_an_empty_village_gives_nothing():
    table = Table(cloth(each=3), red=TRADER, blue=BLUE_TRADER)
    table.play("red: roll => 1 1", "red: end", "blue: roll => 1 1")
    table.expect("twists.cloth.held = 2 red 2 blue, twists.cloth.reserve = 9")


def test_without_a_reserve_seats_are_served_from_the_roller():
    table = rolled(cloth(each=3, reserve=0), red=TRADER, blue=BLUE_TRADER)
    table.play("red: end", "blue: roll => 1 1")
    table.expect("twists.cloth.held = 1 red 2 blue")


def test_only_a_seat_that_trades_moves_the_pirate():
    table = Table(cloth("pirate"))
    table.play("red: roll => 3 4")
    table.refuses("red: pirate C4", "no_village")


def test_a_seat_with_cloth_and_no_card_loses_only_cloth():
    table = Table(cloth("pirate"), red=TRADER | has(hand=""), blue=BLUE_TRADER)
    table.play("red: roll => 3 4")
    assert table.legal("red", "pirate C4*") == ["pirate C4 blue cloth"]
    table.refuses("red: pirate C4 blue", "no_loot")
    table.refuses("red: pirate C4", "no_loot")
    table.refuses("red: robber C5 blue", "no_victim")
    table.play("red: pirate C4 blue cloth")
    table.expect("twists.cloth.held = 2 red, pirate = C4")


def test_a_victim_with_both_may_lose_either():
    table = Table(cloth("pirate"), red=TRADER | has(hand=""), blue=BLUE_TRADER | has(hand="1 ore"))
    table.play("red: roll => 3 4")
    assert table.legal("red", "pirate C4*") == ["pirate C4 blue", "pirate C4 blue cloth"]
    table.play("red: pirate C4 blue => ore")
    table.expect("twists.cloth.held = 1 red 1 blue")


def test_empty_villages_end_the_game_with_the_turn_past_any_gate_and_point_cards_count():
    table = rolled(cloth("wonders", each=1, ends_at=1), white=has(development="2 point"))
    table.play("red: ship C4.1")
    table.expect("winner = none")
    table.play("red: end")
    table.expect("winner = white, won_by = cloth, turn = 1")


def test_a_tie_goes_to_most_cloth_and_then_by_turn_order():
    blue = has(settlements="E3.2")
    table = rolled(cloth(each=1, ends_at=1), red=has(settlements="G3.2"), white=TRADER, blue=blue)
    table.play("red: end")
    table.expect("winner = white")
    table = rolled(cloth(each=0, ends_at=1), red={}, white=TRADER, blue=blue)
    table.play("red: end")
    table.expect("winner = blue")
