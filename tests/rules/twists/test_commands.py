"""The commands that twists add, among the other lines of a mail."""

import pytest

import rules
from rules.language.reading import read_commands
from rules.language.slots import Context
from rules.state.events import EVENT_TYPES
from tests.rules.table import Table
from tests.rules.twists.sound import keys_with

TABLE = Table(keys_with(wonders={"theatre": {"cost": {"ore": 1}}}))

PROSE = [
    *("Claim your prize", "Claim your prize now!", "Claim denied", "Claim now", "Claim it", "Claim 4711"),
    *("Claim number: 12", "Claims Department", "I claim victory!", "Clam chowder"),
    *("Number of guests: 3", "Number one fan", "Number: 0171 2345678", "Numbers never lie", "Phone number 555 1234"),
    *("Attack of the clones", "What an attack!", "Attach the file", "Attached", "On the attack", "Attack is the best"),
    *("Harbour Office", "Harbor View Hotel", "Harbour Street 12", "12 Harbour Road", "The Harbour", "Harbour Master"),
    *("Build a better world", "Build 2045", "I wonder", "No wonder", "Guild of Sailors", "Wonder Woman", "The Theatre"),
    *("What a steal", "Steal my thunder", "Cloth is dear"),
]


def in_mail(text):
    return [action.command for action in read_commands(text, Context.of(TABLE.state, {"blue": "Rob"}), lenient=True)]


@pytest.mark.parametrize("line", PROSE)
def test_prose_neither_runs_nor_stops_a_mail(line):
    assert in_mail(f"roll\n\n{line}") == ["roll"]


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        ("Build a road at d4 1", "road D4.1"),
        ("Build wonder", "build wonder"),
        ("I'd like to build my wonder, please", "build wonder"),
        ("build a wonder level", "build wonder"),
        ("Claim the Theater.", "claim theatre"),
        ("claim wonder wall", "claim wall"),
        ("Attack!", "attack"),
        ("attack my fortress", "attack"),
        ("Place a harbor at c3 3 sheep", "harbour C3.3 wool"),
        ("move the number from c3", "number C3"),
        ("pirate c4 rob cloth", "pirate C4 blue cloth"),
        ("steal from Rob", "steal blue"),
    ],
)
def test_a_command_is_read_as_people_type_it(typed, command):
    assert in_mail(typed) == [TABLE.named(command)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("claim wal", "claim wall"), ("cliam wall", "claim wall"), ("biuld wonder", "build wonder"), ("atack", "attack")],
)
def test_a_slip_stops_the_mail_with_a_suggestion(typed, meant):
    with pytest.raises(rules.Refusal, match=f"Did you mean `{meant}`"):
        in_mail(f"{typed}\nend")


def test_building_a_wonder_by_its_name_is_not_passed_over():
    with pytest.raises(rules.Refusal, match="`build wonder`"):
        in_mail("Build the wall\nend")


@pytest.mark.parametrize("event", EVENT_TYPES.values(), ids=EVENT_TYPES)
def test_an_event_says_what_it_is_in_one_line(event):
    assert event.__doc__.endswith(".") and "\n" not in event.__doc__
