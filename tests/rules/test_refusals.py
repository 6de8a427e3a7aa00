import pytest

from rules import parse, run
from tests.rules.bots.tables import position
from tests.rules.bots.test_strong import BLUE, red
from tests.rules.table import STRAIT, Table, has

RED = has(settlements="C3.2", roads="C3.3", ships="C4.11 C4.1", hand="1 wood 4 wool")


@pytest.mark.parametrize(
    ("line", "rule", "way_out"),
    [
        (
            "red: ship C4.7",
            "A ship cannot join a road except at your own settlement or city.",
            "You can build a ship at",
        ),
        ("red: road C3.1", "you are short of 1 brick", "`trade 4 wool for 1 brick`"),
        ("red: move C4.11 to C3.1", "Only a ship at the open end", "`move C4.1 to"),
        ("red: move C4.1 to A1.1", "No ship or building of yours reaches", "That ship can move to"),
        ("red: trade 3 wool for 1 ore", "Your rate for wool is 4", "`trade 4 wool for 1 ore`"),
        ("red: roll", "The dice have been rolled", "`end`"),
        ("red: robber C3", "is not possible now", "build, trade or end the turn"),
        ("blue: end", "It is not your move", "waiting for red"),
    ],
)
def test_a_refusal_names_the_rule_and_what_would_work(line, rule, way_out):
    table = Table(STRAIT, red=RED)
    table.play("red: roll => 1 1")
    message = table.refuses(line).message
    assert rule in message and table.named(way_out) in message


@pytest.mark.parametrize("dice", ["0 7", "3", "3 4 5", "-3 4", "3 -4", "3 4, ore"])
def test_dice_that_cannot_have_fallen_are_refused(dice):
    Table(STRAIT).refuses(f"red: roll => {dice}", "impossible_chance")


def test_a_hint_offers_only_trades_for_what_is_short_and_keeps_what_is_needed():
    state = position(red("wood = 5, grain = 4, ore = 2") + BLUE)
    message = run(state, "red", parse("buy card", state)).refusal.message
    assert "short of 1 wool. You can trade with the bank: `trade 4 wood for 1 wool`." in message


def test_a_hint_for_a_hex_with_two_victims_keeps_the_hex():
    others = '[seats.blue]\nsettlements = ["C4.12"]\nhand = { ore = 1 }\n'
    others += '[seats.white]\nsettlements = ["C4.6"]\nhand = { ore = 1 }\n'
    state = position(red() + others, players=3, dice="3 4")
    message = run(state, "red", parse("robber C4", state)).refusal.message
    assert message.endswith("You can play `robber C4 blue` or `robber C4 white`.")
