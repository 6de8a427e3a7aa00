from collections import Counter

import pytest

import rules
from rules.scenarios.pioneers.conversion import import_pioneers
from rules.scenarios.pioneers.reading import is_pioneers
from rules.scenarios.playability import check_scenario
from rules.twists.dice_deck import DiceDeck
from rules.twists.island_bonus import IslandBonus
from rules.twists.no_setup import NoSetup
from rules.twists.pirate import Pirate
from tests.rules.scenarios.maps import LAGOON


def read(text):
    return rules.read_scenario(import_pioneers(text).source)


def test_a_plain_map_keeps_all_its_facts():
    imported, scenario = import_pioneers(LAGOON), read(LAGOON)
    assert imported.warnings == [] and check_scenario(imported.source) == []
    assert (scenario.name, scenario.about) == ("Lagoon", 'Drawn by Zoë, "just" for \\ tests.\nTwo islands.')
    assert (scenario.players, scenario.points, scenario.bank, scenario.twists) == ((2, 3), 9, 17, ())
    assert (scenario.pieces.roads, scenario.pieces.ships, scenario.pieces.cities) == (12, 8, 3)
    assert Counter(scenario.deck) == {"knight": 6, "roads": 1, "point": 3}
    assert scenario.drawn.harbours == {"A3.5": "any", "C1.3": "wool"}


def test_numbers_follow_the_sequence_pass_over_deserts_and_start_again():
    assert read(LAGOON).drawn.numbers == {"B4": 5, "C2": 9, "C4": 4, "B2": 10, "C3": 5, "B6": 9}


def test_the_robber_starts_on_the_first_desert_of_the_sequence():
    assert (read(LAGOON).robber, read(LAGOON.replace("d4", "d40")).robber) == ("B3", "C5")


def test_a_shuffled_map_keeps_pinned_terrain_and_harbours_but_no_number():
    scenario = read(f"random-terrain\n{LAGOON}")
    assert (scenario.drawn.terrain["B4"], scenario.drawn.terrain["B2"], scenario.drawn.numbers) == ("wool", "land", {})
    assert (scenario.drawn.harbours, scenario.pool.harbours) == ({"C1.3": "wool"}, ("any",))
    assert sorted(rules.new_game(scenario, 3, b"1").board.numbers.values()) == [4, 5, 5, 9, 9, 10]


def test_pirate_bonus_and_dice_deck_become_twists():
    keys = "use-pirate\nisland-discovery-bonus 3,3\nuse-dice-deck\nnum-removed-dice-cards 5\nvariant islands\n"
    text = keys + LAGOON.replace("s?5", "sR?5")
    scenario = read(text)
    assert (scenario.twist(Pirate).at, scenario.twist(IslandBonus).points_each) == ("A3", 3)
    assert scenario.twist(DiceDeck) and import_pioneers(text).warnings == []


def test_nosetup_closes_whole_islands_and_single_corners():
    scenario = read(LAGOON + "".join(f"nosetup 5 1 {corner}\n" for corner in range(6)) + "nosetup 1 1 4\n")
    assert (scenario.setup_on, scenario.twist(NoSetup).corners) == (("B2",), ("B2.6",))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("title", "num-bridges 2\ntitle", "Bridges"),
        ("title", "num-city-walls 1\ntitle", "City walls"),
        ("title", "strict-trade\ntitle", "Strict trade"),
        ("title", "sevens-rule 2\ntitle", "sevens rule"),
        ("title", "use-dice-deck\nnum-dice-decks 2\ntitle", "one deck"),
        ("title", "check-victory-at-end-of-turn\ntitle", "end of the turn"),
        ("title", "island-discovery-bonus 1,2\ntitle", "gives 2"),
        ("title", "island-discovery-bonus -1\ntitle", "no points away"),
        ("title", "random-terrain\ntitle", "Numbers are shuffled"),
        ("title", "nosetup 30 30 1\ntitle", "names no hex"),
        ("domestic-trade", "", "may trade"),
        ("s?5", "sm5", "gold harbour at A3.5"),
        ("s?5", "s?3", "A2.3 faces no coast, and is turned to A3.7"),
        ("s,s,s?5", "s?0,s,s", "touches no land"),
        ("s?5", "s20", "4 falls on the sea hex A3"),
        ("s?5", "sR", "no `use-pirate`"),
        ("g9,s", "g9,-", "rim"),
    ],
)
def test_what_cannot_be_carried_over_gets_one_warning(old, new, words):
    imported = import_pioneers(LAGOON.replace(old, new))
    [warning] = imported.warnings
    assert words in warning and check_scenario(imported.source) == []


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("num-players 3", "num-players 8", "line 6: The map has 8 seats"),
        ("num-settlements 5", "", "0 settlements"),
        ("victory-points 9", "", "no points to win"),
        ("num-roads 12", "num-raods 12", "Did you mean `num-roads`?"),
        ("num-roads 12", "num-roads many", "whole numbers"),
        ("num-roads 12", "num-roads 999", "from 0 to 200"),
        ("num-roads 12", "num-roads 1\nnum-roads 2", "given twice"),
        ("title Lagoon", "", "`title` is missing"),
        ("chits 5,9,4,10", "chits", "`chits` is empty"),
        ("chits 5", "chits 7", "7 is not a number"),
        ("t3", "x3", "line 20: `x3` is no cell"),
        ("t3", "t1", "Two cells have place 1"),
        ("\n.\n", "\n", "never ends"),
        ("\n.\n", "\ns" * 23 + "\n.\n", "27 rows"),
        ("\n.\n", "\n.\nnosetup 1 1 6", "corner from 0 to 5"),
        (LAGOON, "", "no Pioneers map"),
    ],
)
def test_a_broken_map_is_refused_with_the_cause(old, new, words):
    with pytest.raises(rules.ScenarioError) as raised:
        import_pioneers(LAGOON.replace(old, new))
    assert words in str(raised.value)


@pytest.mark.parametrize(
    "saved",
    [
        LAGOON.replace("\n", "\r\n").encode("utf-8-sig"),
        LAGOON.encode("utf-16"),
        LAGOON.encode("cp1252"),
        LAGOON.replace("\n", "\u00a0\n\n\t"),
        LAGOON.replace(",s\n", " s,\n").replace("t3", "T3").replace("num-", "Num-"),
    ],
)
def test_a_map_as_people_save_it_gives_the_same_scenario(saved):
    assert import_pioneers(saved) == import_pioneers(LAGOON)


def test_the_two_formats_are_told_apart_by_their_text():
    assert is_pioneers(LAGOON)
    assert not is_pioneers(import_pioneers(LAGOON.replace("Two islands.", "map")).source)
