import pytest

from tests.rules.table import Table, has
from tests.rules.twists.sound import SAILOR, keys_with, rolled

BUILDER = SAILOR | has(hand="5 brick")
OPEN = {"cost": {"wool": 1}}


@pytest.mark.parametrize(
    ("needs", "enough", "too_little"),
    [
        ({"sites": ["C3.2", "G3.2"]}, has(cities="G3.2"), has(settlements="E3.2")),
        ({"cities": 2}, has(cities="C3.2 E3.2"), has(cities="C3.2", settlements="E3.2")),
        ({"harbour_cities": 1}, has(cities="C3.2"), has(settlements="C3.2", cities="E3.2")),
        ({"route": 2}, has(ships="C4.11 C4.1"), has(ships="C4.11 C5.11")),
        ({"points": 2}, has(cities="C3.2"), has(settlements="C3.2", development="1 point")),
    ],
)
def test_a_claim_must_meet_the_needs(needs, enough, too_little):
    keys = keys_with(wonders={"wall": OPEN | {"needs": needs}}) | {"harbours": [{"at": "C3.3", "trade": "any"}]}
    rolled(keys, red=too_little).refuses("red: claim wall", "needs_unmet")
    rolled(keys, red=enough).play("red: claim wall")


def test_a_seat_claims_one_wonder_after_the_roll_and_keeps_it_even_if_it_resigns():
    table = Table(keys_with(wonders={"theater": OPEN}), red=SAILOR)
    table.refuses("red: claim wall", "roll_first")
    table.play("red: roll => 6 6")
    assert table.legal("red", "claim *") == ["claim theatre", "claim wall"]
    table.refuses("red: claim tower", "no_such_wonder")
    table.play("red: claim theater")
    table.refuses("red: claim wall", "has_wonder")
    table.play("red: resign", "blue: roll => 6 6")
    table.refuses("blue: claim theatre", "wonder_claimed")


def test_levels_cost_cards_and_give_no_points_and_the_last_wins():
    table = rolled(keys_with("wonders"), red=BUILDER)
    table.refuses("red: build wonder", "no_wonder")
    table.play("red: claim wall", *["red: build wonder"] * 3)
    table.expect("red.points = 1, red.hand = 2 brick, winner = none")
    shown = {"cost": {"brick": 1}, "needs": {"sites": [table.named("C3.2")]}, "owner": "red", "level": 3}
    assert table.position["twists"]["wonders"]["wonders"] == {"wall": shown}
    table.play("red: build wonder")
    table.expect("winner = red, won_by = wonders")


def test_a_level_that_cannot_be_paid_is_not_listed():
    table = rolled(keys_with("wonders"), red=SAILOR | has(hand=""))
    table.play("red: claim wall")
    table.refuses("red: build wonder", "not_enough_cards")


def test_a_win_on_points_needs_more_levels_than_any_other_seat():
    blue = has(cities="E3.2", hand="2 wool")
    table = rolled(keys_with(wonders={"tower": OPEN}), red=BUILDER, blue=blue, points=2)
    table.play("red: claim wall", "red: build wonder", "red: end")
    table.play("blue: roll => 6 6", "blue: claim tower", "blue: build wonder")
    table.expect("winner = none")
    table.play("blue: build wonder")
    table.expect("winner = blue, won_by = points")


def test_a_finished_wonder_needs_no_fortress():
    table = rolled(keys_with("fortresses", fleet={"path": ["A6", "A7"]}, wonders={"levels": 2}), red=BUILDER, points=1)
    table.play("red: claim wall", "red: build wonder")
    table.expect("winner = none")
    table.play("red: build wonder")
    table.expect("winner = red")
