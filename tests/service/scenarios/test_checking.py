import itertools

import pytest

import rules
from service.scenarios.checking import check_file
from service.scenarios.playtest import playtest
from tests.rules.table import scenario_text

ISLES = {"map": "wood8 ore5 brick4 sea grain9\nwool6 grain10 wood3 sea\n", "players": [2, 2], "points": 4}


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"pool": {"numbers": [3, 4]}}, "pool.numbers: The pool holds 2 entries more"),
        ({"pool": {"terrain": {"ore": 1}}}, "pool.terrain: The pool holds 1 entry more"),
        ({"pool": {"harbours": {"any": 1}}}, "pool.harbours: The pool holds 1 entry more"),
        ({"twists": {"barren": {"islands": ["A5"]}}}, "map.A5: `barren` leaves this hex without a number"),
        ({"seats": {"white": {"knights": 1}}}, "has a white seat"),
    ],
)
def test_what_has_no_effect_gets_a_warning_and_stops_nothing(keys, words):
    result = check_file(scenario_text(ISLES | keys))
    [warning] = result.warnings
    assert words in warning and result.scenario


@pytest.mark.parametrize("by", ["chance", "seats"])
def test_harbours_that_a_twist_lays_out_are_not_spare(by):
    result = check_file(scenario_text(ISLES, pool={"harbours": {"any": 2}}, twists={"free_harbours": {"by": by}}))
    assert result.scenario and result.warnings == []


def test_corners_that_a_twist_closes_leave_less_room():
    keys = ISLES | {"map": "wood8", "setup_rounds": 1}
    assert check_file(scenario_text(keys)).problems == []
    closed = {"no_setup": {"corners": ["A1.12", "A1.2", "A1.4", "A1.6"]}}
    [problem] = check_file(scenario_text(keys, twists=closed)).problems
    assert "at most 1 fit" in problem.message


def test_a_playtest_counts_lengths_and_wins():
    report = playtest(rules.read_scenario(scenario_text(ISLES, setup_rounds=2)), games=3)
    assert (report.games, sum(report.wins.values()), report.stalls) == (3, 3, 0)
    assert 0 < report.turns["shortest"] <= report.turns["median"] <= report.turns["longest"]


def test_a_game_that_reaches_the_turn_limit_is_a_stall():
    report = playtest(rules.read_scenario(scenario_text(ISLES), {"turn_limit": 20}), games=2)
    assert (report.stalls, report.turns, sum(report.wins.values())) == (2, None, 0)


def test_a_playtest_stops_within_a_game_when_time_is_up():
    clock = itertools.count()
    report = playtest(rules.read_scenario(scenario_text(ISLES)), games=5, seconds=30, clock=clock.__next__)
    assert (report.games, next(clock)) == (0, 31) and "Time ran out in game 1 of 5." in report.sentences()
