import pytest

import rules
from rules.frame.options import options_of
from rules.scenarios.keys import FileKeys
from rules.scenarios.special_rules import differences

PLAIN = 'name = "Rock"\nplayers = [2, 2]\npoints = 5\nmap = "ore5 wood6 wool9"\n'
SHOWN_OTHERWISE = {"name", "about", "players", "points", "map", "robber", "harbours", "pool", "twists"}
TOLD = [
    ("setup_rounds = 0", "There is no set-up: play begins at once."),
    ("setup_rounds = 1", "Set-up has 1 round, not 2."),
    ('setup_on = ["A1"]', "In set-up you settle only on the island at A1."),
    ("pieces = { ships = 0 }", "There are no ships."),
    ("pieces = { roads = 20 }", "Each seat has 20 roads, not 15."),
    ("bank = 30", "The bank holds 30 cards of each resource."),
    ("deck = {}", "There are no development cards."),
    ("deck = { knight = 3 }", "The deck holds these development cards: knight (3)."),
    ('seats = { red = { cities = ["A1.12"] } }', "The pieces on the map stand there before play begins."),
    ("seats = { red = { hand = { ore = 2 } } }", "Red starts with these cards: 2 ore."),
    ("seats = { red = { development = { knight = 1 } } }", "Red starts with these development cards: knight (1)."),
    ("seats = { blue = { knights = 2 } }", "Blue starts with 2 knights already played."),
]


@pytest.mark.parametrize(("keys", "sentence"), TOLD)
def test_a_key_that_changes_a_rule_is_told(keys, sentence):
    assert list(map(str, differences(rules.read_scenario(PLAIN + keys)))) == [sentence]


def test_no_key_of_a_file_is_forgotten():
    assert {keys.split()[0] for keys, _ in TOLD} == options_of(FileKeys).keys() - SHOWN_OTHERWISE


def test_the_usual_values_are_no_difference():
    assert differences(rules.read_scenario(PLAIN + "bank = 19\nsetup_rounds = 2\npieces = { cities = 4 }")) == []
