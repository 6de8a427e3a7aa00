import pytest

import rules
from tests.rules.table import Table, has, scenario_text

# Ships from the corner C3.2 run C4.11 C4.1 C5.11; the first points at B4, the second at C5.
FOGGY = {
    "map": """
        sea     sea     sea     sea     sea     sea
            wood8   ore5    sea     fog     fog
        wool6   desert  grain9  sea     fog     sea
            brick10 wood3   sea     sea     sea
    """,
    "twists": {"fog": {"terrain": {"sea": 1, "ore": 1, "gold": 1, "desert": 1}, "numbers": [6, 9]}},
}
# The corner A1.4 lies between the wood and both fog hexes.
SHROUDED = {"map": "wood8 fog sea\nfog sea sea", "setup_rounds": 1}


def explorer(**keys):
    table = Table(FOGGY, red=has(settlements="C3.2", hand="4 wood 4 wool"), **keys)
    table.play("red: roll => 1 1")
    return table


def with_fog(**keys):
    return {"fog": FOGGY["twists"]["fog"] | keys}


def test_a_ship_lifts_the_fog_at_its_end_and_earns_a_card():
    table = explorer()
    assert table.play("red: ship C4.11 => ore6").reveals
    table.expect("hexes.B4.terrain = ore, hexes.B4.number = 6, red.hand = 3 wood 3 wool 1 ore")
    table.expect("twists.fog.terrain = 1 sea 1 gold 1 desert, twists.fog.numbers = 9")


def test_land_out_of_the_fog_takes_a_settlement_and_produces():
    table = Table(FOGGY, red=has(settlements="C3.4", ships="C3.3", hand="2 wood 2 wool 1 brick 1 grain"))
    table.play("red: roll => 1 1", "red: ship C4.11 => ore6", "red: settle C4.12", "red: end", "blue: roll => 3 3")
    table.expect("red.hand = 2 ore")


@pytest.mark.parametrize("find", ["sea", "desert"])
def test_sea_and_desert_give_nothing(find):
    table = explorer()
    table.play(f"red: ship C4.11 => {find}")
    table.expect("red.hand = 3 wood 3 wool, hexes.B4.number = none")


def test_gold_out_of_the_fog_is_a_debt():
    table = explorer()
    table.play("red: ship C4.11 => gold9")
    table.refuses("red: end")
    table.play("red: gold 1 brick", "red: end")


def test_the_finder_gets_nothing_that_the_bank_lacks():
    table = explorer(blue=has(hand="19 ore"))
    table.play("red: ship C4.11 => ore6")
    table.expect("red.hand = 3 wood 3 wool")


@pytest.mark.parametrize("find", ["wood6", "ore8", "ore", "sea6", "sea, sea"])
def test_only_what_is_face_down_can_turn_up(find):
    explorer().refuses(f"red: ship C4.11 => {find}", "impossible_chance")


def test_a_moved_ship_lifts_fog_too():
    table = Table(FOGGY, red=has(settlements="C3.2", ships="C3.3"))
    table.play("red: roll => 1 1", "red: move C3.3 to C4.11 => ore9")
    table.expect("red.hand = 1 ore")


def test_fog_takes_neither_robber_nor_pirate():
    table = Table(FOGGY, twists=with_fog() | {"pirate": {}})
    table.play("red: roll => 3 4")
    table.refuses("red: robber B4", "not_land")
    table.refuses("red: pirate B4", "not_sea")


def test_a_set_up_settlement_lifts_the_fog_at_its_corner_in_reading_order():
    table = Table(SHROUDED, seats=2, twists=with_fog())
    table.play("red: settle A1.4 => ore6, sea")
    table.expect("hexes.A2.terrain = ore, hexes.B1.terrain = sea, red.hand = 1 ore")
    table.play("red: road A1.5")
    table.expect("red.hand = 2 ore 1 wood")


def test_set_up_earns_nothing_from_fog_when_the_reward_is_off():
    table = Table(SHROUDED, seats=2, twists=with_fog(setup_reward=False))
    table.play("red: settle A1.4 => ore6, gold9")
    table.expect("red.hand = none")
    assert not table.legal("red", "gold *")


def test_an_island_wholly_out_of_the_fog_is_closed_in_set_up_but_earns_the_bonus():
    table = Table(FOGGY, seats=2, setup_rounds=1, twists=with_fog() | {"island_bonus": {}})
    table.play("red: settle C3.2", "red: ship C4.11 => ore6")
    table.refuses("blue: settle B4.12", "closed_in_setup")
    table = Table(
        FOGGY,
        twists=with_fog() | {"island_bonus": {}},
        red=has(settlements="C3.4", ships="C3.3", hand="2 wood 2 wool 1 brick 1 grain"),
    )
    table.play("red: roll => 1 1", "red: ship C4.11 => ore6", "red: settle C4.12")
    assert table.points("red") == 4


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"twists": {}}, r"Add `\[twists.fog\]`"),
        ({"twists": with_fog(terrain={"sea": 2})}, "3 fog cells"),
        ({"twists": with_fog(numbers=[6])}, "2 producing hexes"),
        ({"seats": {"red": has(ships="C4.11")}}, "touches fog"),
    ],
)
def test_a_file_whose_fog_does_not_add_up_is_refused(keys, complaint):
    with pytest.raises(rules.ScenarioError, match=complaint):
        rules.read_scenario(scenario_text(FOGGY, **keys))
