"""The shortest ways by road and by ship."""

from collections import deque
from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from rules.actions.building import ROAD, edge_limits
from rules.board.bounded_cache import MB, bounded_cache
from rules.board.grid import Grid, bytes_with_grid
from rules.board.places import Corner, Edge, Hex
from rules.frame.limits import passing
from rules.state.seats import Seat
from rules.state.table import Table

LONGEST_CROSSING = 4


class Path(NamedTuple):
    """The pieces that are still to be laid, in order, from a corner that the seat has reached."""

    piece: str
    start: Corner
    edges: tuple[Edge, ...] = ()

    def then(self, edge: Edge) -> "Path":
        return Path(self.piece, self.start, (*self.edges, edge))


class Reach(NamedTuple):
    """Where one kind of piece can take a seat."""

    free_edges: Set[Edge]
    paths: Mapping[Corner, Path]


def reach_of(table: Table, seat: Seat, piece: str) -> Reach:
    grid, own = table.board.grid, table.buildings(seat)
    laid = table.roads[seat] if piece == ROAD else table.ships[seat]
    foreign = table.all_buildings() - own
    free_edges = frozenset(passing(edge_limits(table, seat, piece)))
    starts = (own | grid.ends_of(laid)) - foreign
    return Reach(free_edges, shortest_paths(grid, piece, starts, free_edges, foreign))


@bounded_cache(24 * MB, bytes_with_grid)
def shortest_paths(
    grid: Grid, piece: str, starts: frozenset[Corner], free_edges: frozenset[Edge], blocked: frozenset[Corner]
) -> Mapping[Corner, Path]:
    """The way to each corner from which a further piece could be laid, nearest first."""
    exits = exits_of(grid)
    paths = {corner: Path(piece, corner) for corner in grid.in_order(starts)}
    queue = deque(paths)
    while queue:
        corner = queue.popleft()
        for edge, onward in exits[corner]:
            if edge in free_edges and onward not in paths and onward not in blocked:
                paths[onward] = paths[corner].then(edge)
                queue.append(onward)
    return paths


@bounded_cache(24 * MB, bytes_with_grid)
def exits_of(grid: Grid) -> Mapping[Corner, list[tuple[Edge, Corner]]]:
    """In a fixed order, so that the same view always gives the same path."""
    return {
        corner: [(edge, grid.other_end(edge, corner)) for edge in grid.in_order(edges)]
        for corner, edges in grid.edges_at.items()
    }


def path_onto(grid: Grid, reach: Reach, edge: Edge) -> Path | None:
    """The shortest way whose last piece lies on the edge."""
    if edge not in reach.free_edges:
        return None
    path = shortest(reach.paths.get(end) for end in grid.ends[edge])
    return path.then(edge) if path else None


def shortest(paths: Iterable[Path | None]) -> Path | None:
    return min(filter(None, paths), key=lambda path: len(path.edges), default=None)


@bounded_cache(24 * MB, bytes_with_grid)
def ships_to_other_land(
    grid: Grid, islands: tuple[frozenset[Hex], ...], ship_edges: frozenset[Edge]
) -> Mapping[Corner, list[int]]:
    """For each corner, how many ships it takes to each other island that is near."""
    distances: dict[Corner, list[int]] = {}
    for shore in map(grid.corners_around, islands):
        reached = front = shore
        for ships in range(1, LONGEST_CROSSING + 1):
            front = grid.ends_of(grid.edges_from(front) & ship_edges) - reached
            reached |= front
            for corner in front:
                distances.setdefault(corner, []).append(ships)
    return distances
