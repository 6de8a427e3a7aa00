"""What touches what on one map. The grid never changes during a game."""

from collections.abc import Iterable
from itertools import chain

from rules.board.bounded_cache import BYTES_OF_A_HEX, MB, bounded_cache
from rules.board.places import (
    CORNER_HOURS,
    EDGE_HOURS,
    HOURS,
    NOWHERE,
    Corner,
    Edge,
    Hex,
    Place,
    PlaceKind,
    Point,
    kind_of,
    point_of,
    reading_order,
)

_STEPS_TO_NEIGHBOURING_CORNERS = ((0, 4), (0, -4), (2, 2), (2, -2), (-2, 2), (-2, -2))


class PlaceError(ValueError):
    """A name that is no place of the wanted kind on this map."""


class Grid:
    """The hexes, corners and edges of a map. Get one from `grid_of`, which shares it between games."""

    def __init__(self, hexes: tuple[Hex, ...]) -> None:
        self.hexes = hexes
        self.points: dict[Place, Point] = {}
        self.hexes_at: dict[Place, tuple[Hex, ...]] = {}
        self.corners_of: dict[Hex, frozenset[Corner]] = {}
        self.edges_of: dict[Hex, frozenset[Edge]] = {}
        self.ends: dict[Edge, tuple[Corner, Corner]] = {}
        self._names: dict[Point, Place] = {}
        for hex_ in hexes:
            self._add(hex_)

        edges_at: dict[Corner, set[Edge]] = {}
        for edge, ends in self.ends.items():
            for corner in ends:
                edges_at.setdefault(corner, set()).add(edge)
        self.edges_at = {corner: frozenset(edges) for corner, edges in edges_at.items()}
        self.corners = frozenset(self.edges_at)
        self.edges = frozenset(self.ends)
        self.next_corners = {corner: self._corners_next_to(corner) for corner in self.corners}
        self.next_hexes = {hex_: self._hexes_next_to(hex_) for hex_ in hexes}
        self._rank = {place: rank for rank, place in enumerate(sorted(self.points, key=reading_order))}

    def _add(self, hex_: Hex) -> None:
        centre = point_of(hex_)
        assert centre is not None
        self.points[hex_] = centre
        self._names[centre] = hex_
        around = {}
        for hour, step in HOURS.items():
            point = Point(centre.x + step.x, centre.y + step.y)
            place = around[hour] = self._names.setdefault(point, f"{hex_}.{hour}")
            self.points[place] = point
            self.hexes_at[place] = (*self.hexes_at.get(place, ()), hex_)
        self.corners_of[hex_] = frozenset(around[hour] for hour in CORNER_HOURS)
        self.edges_of[hex_] = frozenset(around[hour] for hour in EDGE_HOURS)
        for hour in EDGE_HOURS:
            self.ends.setdefault(around[hour], (around[hour - 1 or 12], around[hour + 1]))

    def _corners_next_to(self, corner: Corner) -> frozenset[Corner]:
        # By distance, not by edges: two corners are neighbours even across a gap in the map.
        x, y = self.points[corner]
        found = (self._names.get(Point(x + dx, y + dy)) for dx, dy in _STEPS_TO_NEIGHBOURING_CORNERS)
        return self.corners.intersection(found)

    def _hexes_next_to(self, hex_: Hex) -> frozenset[Hex]:
        return frozenset(other for edge in self.edges_of[hex_] for other in self.hexes_at[edge]) - {hex_}

    def place(self, name: str, kind: PlaceKind) -> Place:
        """The output name for any name of a place."""
        point = point_of(name)
        if point is None or kind_of(name) != kind or point not in self._names:
            raise PlaceError(f"{name} is no {kind} of this map.")
        return self._names[point]

    def in_order(self, places: Iterable[Place]) -> list[Place]:
        return sorted(places, key=self._rank.__getitem__)

    def ends_of(self, edges: Iterable[Edge]) -> frozenset[Corner]:
        return NOWHERE.union(*map(self.ends.__getitem__, edges))

    def edges_from(self, corners: Iterable[Corner]) -> frozenset[Edge]:
        return NOWHERE.union(*map(self.edges_at.__getitem__, corners))

    def corners_around(self, hexes: Iterable[Hex]) -> frozenset[Corner]:
        return NOWHERE.union(*map(self.corners_of.__getitem__, hexes))

    def edges_around(self, hexes: Iterable[Hex]) -> frozenset[Edge]:
        return NOWHERE.union(*map(self.edges_of.__getitem__, hexes))

    def hexes_beside(self, places: Iterable[Place]) -> set[Hex]:
        return set(chain.from_iterable(map(self.hexes_at.__getitem__, places)))

    def hexes_at_ends(self, edge: Edge) -> list[Hex]:
        """The hexes beside an edge and those that it points at, in reading order."""
        return self.in_order(self.hexes_beside(self.ends[edge]))

    def other_end(self, edge: Edge, corner: Corner) -> Corner:
        first, second = self.ends[edge]
        return second if corner == first else first


def bytes_with_grid(result: object, grid: Grid, *others: object) -> int:
    """The size of what is cached for a grid, which it keeps alive."""
    return BYTES_OF_A_HEX * len(grid.hexes)


@bounded_cache(32 * MB, lambda grid, hexes: BYTES_OF_A_HEX * len(hexes))
def grid_of(hexes: tuple[Hex, ...]) -> Grid:
    """The grid for these hexes, which must be in reading order."""
    return Grid(hexes)
