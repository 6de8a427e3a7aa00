import pytest

import rules
from tests.rules.table import Table, has
from tests.rules.twists.sound import SAILOR, keys_with, rolled


@pytest.mark.parametrize(("dropped", "kept"), [("longest_route", "largest_army"), ("largest_army", "longest_route")])
def test_an_award_can_be_taken_out_while_its_measure_is_still_counted(dropped, kept):
    table = Table(keys_with(awards={kept: True}), red=has(roads="C2.1 C2.3 C2.5 C2.7 C2.9", knights=3))
    table.expect(f"{dropped} = none, {kept} = red, red.route = 5, red.knights = 3, red.points = 2")


def test_a_corner_is_closed_only_in_setup():
    Table(keys_with("no_setup"), setup_rounds=1).refuses("red: settle C1.8", "closed_in_setup")
    rolled(keys_with("no_setup"), red=SAILOR | has(roads="C1.7")).play("red: settle C1.8")


def test_a_desert_border_closes_itself_and_what_lies_beyond_in_setup():
    table = Table(keys_with("desert_border"), setup_rounds=1)
    table.refuses("red: settle A1.12", "closed_in_setup")
    table.refuses("red: settle A1.6", "closed_in_setup")
    table.play("red: settle B1.6")


def test_land_beyond_a_desert_border_earns_the_bonus_and_the_desert_does_not():
    keys = {"map": "wood5 desert desert ore9", "twists": {"desert_border": {}, "island_bonus": {}}}
    red = has(settlements="A1.12", roads="A2.1 A3.1", hand="2 wood 2 brick 2 wool 2 grain")
    table = rolled(keys, red=red)
    table.play("red: settle A2.2")
    table.expect("red.points = 2")
    table.play("red: settle A3.2")
    table.expect("red.points = 5")


def test_a_barren_island_has_no_number_and_no_building_but_a_coast():
    table = rolled(keys_with(barren={"islands": ["C5"]}))
    table.expect("hexes.C5.number = none")
    table.play("red: ship C4.1", "red: ship C5.11")
    table.refuses("red: settle C4.2", "barren")


def test_the_robber_may_start_on_barren_land_but_never_moves_there():
    table = Table(keys_with(barren={"islands": ["C5", "E5"]}), robber="C5")
    table.play("red: roll => 3 4")
    table.refuses("red: robber E5", "barren")


def test_an_island_of_desert_can_be_barren_where_deserts_are_borders():
    keys = {"map": "wood5 sea desert desert", "twists": {"desert_border": {}, "barren": {"islands": ["A3"]}}}
    Table(keys).expect("twists.barren.hexes = A3 A4")


def test_chance_puts_free_harbours_apart_and_drops_what_fits_nowhere():
    table = Table({"map": "wood5", "twists": {"free_harbours": {}}, "pool": {"harbours": {"any": 5}}})
    board = table.state.board
    assert len(board.harbours) in (2, 3) and len(board.harbour_corners) == 2 * len(board.harbours)
    table.expect("twists.free_harbours.queue = none, turn = 1")


def test_seats_place_free_harbours_round_and_round_before_setup():
    table = Table(keys_with("free_harbours"), seats=2, setup_rounds=1, pool={"harbours": {"ore": 3}})
    table.expect("twists.free_harbours.queue = ore ore ore")
    table.refuses("red: settle C3.2", "not_now")
    table.refuses("red: harbour C2.3", "not_a_coast")
    table.play("red: harbour C3.3")
    table.refuses("blue: harbour C3.1", "too_close")
    table.play("blue: harbour E3.3", "red: harbour G3.3", "red: settle C3.2")
    assert table.state.rates("red").ore == 2


def test_a_seat_that_resigns_leaves_its_harbour_to_the_next():
    table = Table(keys_with("free_harbours"), pool={"harbours": {"ore": 1}})
    table.play("red: resign", "blue: harbour C3.3", "blue: roll")


def test_the_friendly_robber_spares_a_seat_with_two_open_points():
    blue = has(cities="E3.2", ships="E4.11", hand="1 ore", development="1 point")
    table = Table(keys_with("friendly_robber", "pirate"), blue=blue, white=has(cities="G3.2 G1.8", hand="1 ore"))
    table.play("red: roll => 3 4")
    table.refuses("red: robber E3", "friendly_robber")
    assert table.legal("red", "pirate E4*") == ["pirate E4"]
    table.play("red: robber G3 white")


def test_the_friendly_robber_goes_to_a_spared_seat_if_nothing_else_is_left():
    keys = {"map": "desert ore5", "twists": {"friendly_robber": {}}}
    table = Table(keys, blue=has(settlements="A2.2", hand="1 ore"))
    table.play("red: roll => 3 4")
    assert table.legal("red") == ["robber A2"]


def test_the_dice_deck_gives_each_pair_once_until_five_are_left():
    table = Table(keys_with("dice_deck"), seats=2)
    table.play("red: roll => 1 1", "red: end")
    table.refuses("blue: roll => 1 1", "impossible_chance")
    while sum(event.type == "rolled" for event in table.events) < 31:
        seat = table.state.active
        legal = table.legal(seat)
        table.play(f"{seat}: {'end' if 'end' in legal else legal[0]}")
    assert len({event.dice for event in table.events if event.type == "rolled"}) == 31
    assert len(table.position["twists"]["dice_deck"]["left"]) == 36


def test_the_discard_limit_takes_the_place_of_seven():
    table = Table(keys_with(discard_limit={"cards": 9}), blue=has(hand="9 ore"), white=has(hand="10 wool"))
    table.play("red: roll => 3 4")
    table.expect("acting = white")


def test_a_game_can_switch_the_pirate_off():
    scenario = rules.read_scenario(rules.shipped_scenarios()["new-shores"], {"pirate": False})
    assert rules.position(rules.view_for(rules.new_game(scenario, 3, b"x"), None))["pirate"] is None
