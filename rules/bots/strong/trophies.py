"""The race for the longest route and the largest army."""

from collections.abc import Iterator

from rules.actions.building import ROAD
from rules.actions.scoring import SHORTEST_ROUTE_AWARDED, SMALLEST_ARMY_AWARDED
from rules.board.bounded_cache import MB, bounded_cache
from rules.board.grid import bytes_with_grid
from rules.board.places import Corner
from rules.board.routes import longest_route
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.paths import Path, Reach, exits_of
from rules.state.scenario import LARGEST_ARMY, LONGEST_ROUTE
from rules.state.table import AWARD_POINTS

MOST_PIECES_FOR_A_ROUTE = 6

# A seat's pieces seldom change between two of its moves, and the search is the slowest thing that a bot does.
_route_length = bounded_cache(64 * MB, bytes_with_grid)(longest_route)


def knights_to_go(analysis: Analysis) -> int | None:
    """How many more knights the seat must play to take the army; None if it is not to be had."""
    view = analysis.view
    if LARGEST_ARMY not in view.scenario.trophies or view.trophies[LARGEST_ARMY] == analysis.me:
        return None
    to_beat = max(SMALLEST_ARMY_AWARDED - 1, *(view.knights[rival] for rival in analysis.rivals))
    return to_beat + 1 - view.knights[analysis.me]


def knight_worth(analysis: Analysis) -> float:
    """What one more knight in hand adds to the chance of the army."""
    to_go = knights_to_go(analysis)
    if to_go is None:
        return 0.0
    to_buy = to_go - analysis.view.development[analysis.me].count("knight")
    return AWARD_POINTS / (to_buy + 0.5) if 0 < to_buy <= analysis.view.deck_count else 0.0


def route_worth(analysis: Analysis) -> tuple[int, float]:
    """How many more pieces the seat's route should have, and what they would be worth."""
    view = analysis.view
    if LONGEST_ROUTE not in view.scenario.trophies:
        return 0, 0.0
    own, best_rival = view.routes[analysis.me], max(view.routes[rival] for rival in analysis.rivals)
    # Early on the award changes hands too often to be worth cards that could grow the income.
    worth = AWARD_POINTS * analysis.lateness**2
    if view.trophies[LONGEST_ROUTE] == analysis.me:
        return (1, worth / 3) if own - best_rival < 2 else (0, 0.0)
    return max(SHORTEST_ROUTE_AWARDED, best_rival + 1) - own, worth


def route_extensions(analysis: Analysis, pieces: int) -> Iterator[Path]:
    """For roads and for ships, a way to make the route longer by so many."""
    if not 0 < pieces <= MOST_PIECES_FOR_A_ROUTE:
        return
    for reach in analysis.reaches.values():
        starts = [path for path in reach.paths.values() if not path.edges]
        walks = (_walk(analysis, reach, path, (path.start,), pieces) for path in starts)
        found = (
            walk
            for walk in walks
            if walk and _length_with(analysis, walk) >= analysis.view.routes[analysis.me] + pieces
        )
        if path := next(found, None):
            yield path


def _walk(analysis: Analysis, reach: Reach, path: Path, visited: tuple[Corner, ...], pieces: int) -> Path | None:
    if len(path.edges) == pieces:
        return path
    for edge, onward in exits_of(analysis.view.board.grid)[visited[-1]]:
        passable = onward in reach.paths or len(path.edges) + 1 == pieces
        if edge not in reach.free_edges or onward in visited or not passable:
            continue
        if walk := _walk(analysis, reach, path.then(edge), (*visited, onward), pieces):
            return walk
    return None


def _length_with(analysis: Analysis, path: Path) -> int:
    view, own = analysis.view, analysis.view.buildings(analysis.me)
    roads, ships = view.roads[analysis.me], view.ships[analysis.me]
    if path.piece == ROAD:
        roads = roads.union(path.edges)
    else:
        ships = ships.union(path.edges)
    return _route_length(view.board.grid, roads, ships, own, view.all_buildings() - own)
