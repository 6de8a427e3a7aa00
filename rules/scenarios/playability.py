"""Faults that let a game start but not be played out. They stop `scenario check` and uploads, never a replay."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules.actions.scoring import SHORTEST_ROUTE_AWARDED, SMALLEST_ARMY_AWARDED
from rules.frame.options import Problem
from rules.frame.twist import twists_of
from rules.scenarios.locating import with_lines
from rules.scenarios.reader import examine
from rules.scenarios.setup_space import how_many_fit, setup_sites, space_faults
from rules.scenarios.text import decode_text
from rules.state.scenario import LARGEST_ARMY, LONGEST_ROUTE, Scenario
from rules.state.table import AWARD_POINTS


def check_scenario(source: str | bytes, options: Mapping[str, Any] | None = None) -> list[Problem]:
    """Every problem of a scenario file: those that `read_scenario` raises, and those that spoil a game."""
    text = decode_text(source) if isinstance(source, bytes) else source
    scenario, problems = examine(text, options)
    if scenario is None:
        return list(problems)
    return with_lines([*problems, *_setup_faults(scenario), *_point_faults(scenario)], text)


def _setup_faults(scenario: Scenario) -> Iterator[Problem]:
    if all(map(scenario.drawn.island_at, scenario.setup_on)):  # if not, that is reported already
        yield from space_faults(scenario, setup_sites(scenario, scenario.drawn))


def reachable_points(scenario: Scenario) -> int:
    return min(_most_points(scenario, players) for players in scenario.players)


def _point_faults(scenario: Scenario) -> Iterator[Problem]:
    most = reachable_points(scenario)
    if most < scenario.points:
        yield Problem(
            ("points",),
            f"{scenario.points} points cannot be reached: a seat can get at most {most}. "
            "Lower `points`, or add land, pieces or point cards.",
        )


def _most_points(scenario: Scenario, players: int) -> int:
    """An upper bound, as if one seat had the map and the deck to itself."""
    board, pieces, deck = scenario.drawn, scenario.pieces, scenario.deck_for(players)
    sites = board.grid.corners_around(board.terrain.keys() - board.sea)
    buildings = how_many_fit(pieces.settlements + pieces.cities, sites, board.grid)
    within_reach = {
        LONGEST_ROUTE: pieces.roads + pieces.ships >= SHORTEST_ROUTE_AWARDED,
        LARGEST_ARMY: deck.count("knight") >= SMALLEST_ARMY_AWARDED,
    }
    return (
        buildings
        + min(buildings, pieces.cities)
        + AWARD_POINTS * sum(within_reach[award] for award in scenario.trophies)
        + deck.count("point")
        + sum(twist.most_points(scenario) for twist in twists_of(scenario))
    )
