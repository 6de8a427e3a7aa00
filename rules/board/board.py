"""Terrain, numbers and harbours on a grid, and what follows from them (R1, R2)."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from rules.board.grid import Grid, grid_of
from rules.board.places import Corner, Edge, Hex, Place, reading_order

SEA = "sea"
DESERT = "desert"
GOLD = "gold"
UNDEALT = "land"
PRODUCING = frozenset({"wood", "brick", "wool", "grain", "ore", GOLD, UNDEALT})
LAND = PRODUCING | {DESERT}

NUMBERS = (2, 3, 4, 5, 6, 8, 9, 10, 11, 12)
RED_NUMBERS = frozenset({6, 8})
ANY_HARBOUR = "any"


def pips(number: int | None) -> int:
    """In how many of the 36 throws a number comes up."""
    return 6 - abs(7 - number) if number else 0


@dataclass(frozen=True)
class Board:
    """A terrain that is neither land nor sea is face down, and takes nothing."""

    terrain: Mapping[Hex, str]
    numbers: Mapping[Hex, int]
    harbours: Mapping[Edge, str]
    spare_harbours: tuple[str, ...] = ()  # dealt from the pool but not yet on a coast
    borders: frozenset[str] = frozenset()  # land terrains that belong to no island

    @cached_property
    def grid(self) -> Grid:
        return grid_of(tuple(sorted(self.terrain, key=reading_order)))

    @cached_property
    def land(self) -> frozenset[Hex]:
        return frozenset(hex_ for hex_, terrain in self.terrain.items() if terrain in LAND)

    @cached_property
    def sea(self) -> frozenset[Hex]:
        return frozenset(hex_ for hex_, terrain in self.terrain.items() if terrain == SEA)

    @cached_property
    def land_corners(self) -> frozenset[Corner]:
        return self.grid.corners_around(self.land)

    @cached_property
    def road_edges(self) -> frozenset[Edge]:
        return self.grid.edges_around(self.land)

    @cached_property
    def ship_edges(self) -> frozenset[Edge]:
        rim = (edge for edge in self.grid.edges if len(self.grid.hexes_at[edge]) == 1)
        return self.grid.edges_around(self.sea).union(rim)

    @cached_property
    def coasts(self) -> frozenset[Edge]:
        return self.road_edges & self.ship_edges

    @cached_property
    def hexes_numbered(self) -> Mapping[int, list[Hex]]:
        hexes: dict[int, list[Hex]] = {number: [] for number in NUMBERS}
        for hex_ in self.grid.in_order(self.numbers):
            hexes[self.numbers[hex_]].append(hex_)
        return hexes

    @cached_property
    def harbours_at(self) -> Mapping[Corner, tuple[str, ...]]:
        trades: dict[Corner, tuple[str, ...]] = {}
        for edge, trade in sorted(self.harbours.items()):
            for corner in self.grid.ends[edge]:
                trades[corner] = (*trades.get(corner, ()), trade)
        return trades

    @cached_property
    def harbour_corners(self) -> frozenset[Corner]:
        return frozenset(self.harbours_at)

    @cached_property
    def islands(self) -> tuple[frozenset[Hex], ...]:
        """In the reading order of their first hexes."""
        unvisited = {hex_ for hex_ in self.land if self.terrain[hex_] not in self.borders}
        islands = []
        for first in self.grid.hexes:
            if first not in unvisited:
                continue
            island, shore = set(), {first}
            while shore:
                island |= shore
                unvisited -= shore
                shore = {other for hex_ in shore for other in self.grid.next_hexes[hex_] & unvisited}
            islands.append(frozenset(island))
        return tuple(islands)

    def island_at(self, place: Place) -> frozenset[Hex]:
        """The island that a hex belongs to, or a corner or edge touches; empty if there is none."""
        hexes = self.grid.hexes_at.get(place, (place,))
        return next((island for island in self.islands if not island.isdisjoint(hexes)), frozenset())
