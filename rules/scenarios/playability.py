"""Faults that let a game start but not be played out. They stop `scenario check` and uploads, never a replay."""

from collections.abc import Iterator, Mapping, Set
from typing import Any

from rules.actions.scoring import SHORTEST_ROUTE_AWARDED, SMALLEST_ARMY_AWARDED
from rules.board.grid import Grid
from rules.board.places import Corner
from rules.frame.options import Problem
from rules.scenarios.reader import examine
from rules.scenarios.text import decode_text, with_lines
from rules.state.refusal import counted
from rules.state.scenario import LARGEST_ARMY, LONGEST_ROUTE, Prepared, Scenario
from rules.state.seats import SEATS
from rules.state.table import AWARD_POINTS


def check_scenario(source: str | bytes, options: Mapping[str, Any] | None = None) -> list[Problem]:
    """Every problem of a scenario file: those that `read_scenario` raises, and those that spoil a game."""
    text = decode_text(source) if isinstance(source, bytes) else source
    scenario, problems = examine(text, options)
    if scenario is None:
        return list(problems)
    return with_lines([*problems, *_setup_faults(scenario), *_point_faults(scenario)], text)


def _setup_faults(scenario: Scenario) -> Iterator[Problem]:
    board, players = scenario.drawn, scenario.players[1]
    if not all(map(board.island_at, scenario.setup_on)):
        return  # reported already
    sites = board.grid.corners_around(scenario.setup_hexes(board))
    wanted = 0
    for seat in SEATS[:players]:
        prepared = scenario.prepared.get(seat, Prepared())
        wanted += max(0, min(scenario.setup_rounds, scenario.pieces.settlements - len(prepared.settlements)))
        for corner in prepared.settlements + prepared.cities:
            sites -= {corner, *board.grid.next_corners[corner]}
    if (room := _room_for(wanted, sites, board.grid)) < wanted:
        yield Problem(
            ("setup_on",) if scenario.setup_on else ("players",),
            f"There is no room for all seats in set-up: {players} seats place {counted(wanted, 'settlement')}, but at "
            f"most {room} fit. Open more land, or lower `players` or `setup_rounds`.",
        )


def _point_faults(scenario: Scenario) -> Iterator[Problem]:
    most = min(_most_points(scenario, players) for players in scenario.players)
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
    buildings = _room_for(pieces.settlements + pieces.cities, sites, board.grid)
    within_reach = {
        LONGEST_ROUTE: pieces.roads + pieces.ships >= SHORTEST_ROUTE_AWARDED,
        LARGEST_ARMY: deck.count("knight") >= SMALLEST_ARMY_AWARDED,
    }
    return (
        buildings
        + min(buildings, pieces.cities)
        + AWARD_POINTS * sum(within_reach[award] for award in scenario.trophies)
        + deck.count("point")
        + sum(twist.most_points(scenario) for twist in scenario.twists)
    )


def _room_for(wanted: int, sites: Set[Corner], grid: Grid) -> int:
    """How many of `wanted` buildings fit on the sites under R16.

    Every edge joins an upper and a lower corner, so half the sites always fit, and by König's theorem all but one
    of each pair in a largest matching of neighbours do.
    """
    if len(sites) >= 2 * wanted:
        return wanted
    partners: dict[Corner, Corner] = {}

    def match(corner: Corner, tried: set[Corner]) -> bool:
        for other in grid.next_corners[corner] & sites:
            if other not in tried:
                tried.add(other)
                if other not in partners or match(partners[other], tried):
                    partners[other] = corner
                    return True
        return False

    upper = [corner for corner in sites if grid.points[corner].y % 6 == 2]
    return min(wanted, len(sites) - sum(match(corner, set()) for corner in upper))
