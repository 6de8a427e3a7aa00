import pytest

import rules
from tests.rules.table import has
from tests.rules.twists.sound import KEYS, SAILOR, SOUND, keys_with, lane, rolled, text_of

IN_LANE = ("fog", "gifts", "cloth", "number_bag", "crossings")
DEALT = {"map": SOUND.replace("ore4", "land"), "pool": {"terrain": {"sea": 1}}}


def village(at):
    return {"villages": [{"at": at, "number": 2}]}


def site(at):
    return {"wall": {"cost": {"ore": 1}, "needs": {"sites": [at]}}}


def with_lane(**changed):
    return keys_with("fleet", fortresses={"red": lane("C") | changed})


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        (keys_with("fleet", "pirate"), "`fleet` cannot go with `pirate`: the fleet takes"),
        (keys_with("fortresses"), "`fortresses` needs `fleet`: its knights"),
        *(
            (keys_with("fleet", "fortresses", other), f"`fortresses` cannot go with `{other}`: ships may not leave")
            for other in IN_LANE
        ),
        (keys_with("crossings", "fog"), "`crossings` cannot go with `fog`: the two islands"),
        *(
            (keys_with(name) | {"pieces": {"ships": 0}}, f"`{name}` cannot go with `ships = 0`: it is played")
            for name in ("gifts", "cloth", "fleet", "crossings")
        ),
        *((keys_with(name) | DEALT, f"{name}: .* among the dealt cells") for name in ("gifts", "cloth", "crossings")),
        (keys_with(gifts={"points": ["C5.11"]}), "Two gifts lie on the edge"),
        (keys_with(gifts={"points": ["C2.3"]}), "where no ship can go"),
        (keys_with("gifts") | {"deck": {"knight": 0}}, "`gifts` has 1 card, but the deck holds 0"),
        (keys_with(cloth=village("C3.2"), wonders={}), "village of `cloth` .* wall site of `wonders`"),
        (keys_with("fleet", "fortresses", wonders=site("C4.2")), "`wonders` .* red beachhead of `fortresses`"),
        (keys_with("barren", wonders=site("C7.12")), "`wonders` .* touches `barren` land"),
        (keys_with("fleet", "fortresses", barren={"islands": ["C5"]}), "fortress of `fortresses` .* `barren` land"),
        (keys_with(barren={"islands": ["E2"]}), "both `barren` and in `setup_on`"),
        (keys_with("barren", number_bag={"main": "C7"}), "both `barren` and the `main` of `number_bag`"),
        (keys_with(crossings={"between": ["C2", "E2"]}), "two different islands"),
        (keys_with(wonders={"stone": {"cost": {"ore": 1}}}), "another name"),
        (with_lane(lane=["C4.11", "C5.1"]), "no unbranched chain"),
        (with_lane(beachhead="C5.6"), "not on its lane"),
        (with_lane(**lane("E")), "share the corner"),
    ],
)
def test_an_unsound_combination_is_refused_with_its_reason(keys, complaint):
    with pytest.raises(rules.ScenarioError, match=complaint):
        rules.read_scenario(text_of(keys))


@pytest.mark.parametrize(
    "keys",
    [
        keys_with("barren", cloth=village("C7.12")),
        keys_with("fog", wonders=site("B5.12")),
        keys_with("crossings") | {"setup_rounds": 2},
        keys_with(fleet={"path": [*KEYS["fleet"]["path"], "C4"]}),
        keys_with("fleet", fortresses={"orange": lane("C")}),
        keys_with("gifts") | {"deck": {"knight": 1}, "seats": {"brown": has(knights=1)}},
    ],
)
def test_an_unusual_but_sound_file_is_played(keys):
    assert rules.waiting(rules.new_game(rules.read_scenario(text_of(keys)), 3, b"sound"))


def test_results_stand_in_the_order_fog_bag_gift():
    table = rolled(keys_with("fog", "number_bag", gifts={"harbours": []}), red=SAILOR | has(ships="C4.1"))
    assert table.play("red: ship C5.11 => ore6, 9, knight").results == ("ore6", "9", "knight")


def test_debts_are_paid_in_the_order_gold_number_harbour():
    gifts = {"cards": [], "harbours": [{"at": "C5.11", "trade": "any"}]}
    table = rolled(keys_with("fog", number_bag={"numbers": []}, gifts=gifts), red=SAILOR | has(ships="C4.1"))
    table.play("red: ship C5.11 => gold6")
    for waiting_for in ("gold", "number", "harbour", "turn"):
        assert [wait.waiting_for for wait in rules.waiting(table.state)] == [waiting_for]
        table.play(f"red: {table.legal('red')[0]}")


def test_with_the_fleet_cloth_is_never_stolen():
    table = rolled(keys_with("cloth", fleet={"path": ["A6", "A7"]}))
    table.refuses("red: pirate C4 blue cloth", "not_in_scenario")
