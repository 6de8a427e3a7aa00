"""Whether the seats have room for their first settlements."""

from collections.abc import Iterator, Set

from rules.board.board import Board
from rules.board.grid import Grid
from rules.board.places import Corner
from rules.frame.options import Problem
from rules.state.refusal import counted
from rules.state.scenario import Prepared, Scenario
from rules.state.seats import SEATS

CORNERS_CLOSED_BY_A_BUILDING = 4


def _prepared_seats(scenario: Scenario) -> list[Prepared]:
    return [scenario.prepared.get(seat, Prepared()) for seat in SEATS[: scenario.players[1]]]


def setup_settlements(scenario: Scenario) -> int:
    """How many settlements are placed with the most players."""
    left = (scenario.pieces.settlements - len(prepared.settlements) for prepared in _prepared_seats(scenario))
    return sum(max(0, min(scenario.setup_rounds, count)) for count in left)


def setup_sites(scenario: Scenario, board: Board) -> Set[Corner]:
    """The corners open in set-up, before any twist has closed some."""
    sites = board.grid.corners_around(scenario.setup_hexes(board))
    for prepared in _prepared_seats(scenario):
        for corner in prepared.settlements + prepared.cities:
            sites -= {corner, *board.grid.next_corners[corner]}
    return sites


def always_fit(wanted: int, sites: Set[Corner]) -> bool:
    """Whether the last settlement finds a site, however wastefully the others are placed."""
    return len(sites) > CORNERS_CLOSED_BY_A_BUILDING * (wanted - 1)


def space_faults(scenario: Scenario, sites: Set[Corner]) -> Iterator[Problem]:
    wanted = setup_settlements(scenario)
    if (fit := how_many_fit(wanted, sites, scenario.drawn.grid)) < wanted:
        yield Problem(
            ("setup_on",) if scenario.setup_on else ("players",),
            f"There is no room for all seats in set-up: {scenario.players[1]} seats place "
            f"{counted(wanted, 'settlement')}, but at most {fit} fit. "
            "Open more land, or lower `players` or `setup_rounds`.",
        )


def how_many_fit(wanted: int, sites: Set[Corner], grid: Grid) -> int:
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
