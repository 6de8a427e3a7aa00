"""The map of a Pioneers file in Seapost's terms: numbers, harbours and where set-up is closed."""

from collections.abc import Iterator
from itertools import cycle
from typing import NamedTuple

from rules.board.board import DESERT, GOLD, NUMBERS, SEA, Board
from rules.board.places import MAX_COLUMNS, MAX_ROWS, Corner, Edge, Hex, hex_name
from rules.frame.options import Problem
from rules.scenarios.pioneers.reading import Cell, GameFile

# Pioneers counts both from the east, against the clock.
_EDGE_HOURS = (3, 1, 11, 9, 7, 5)
_CORNER_HOURS = (2, 12, 10, 8, 6, 4)


class Harbour(NamedTuple):
    at: Edge
    trade: str
    pinned: bool


def map_faults(game: GameFile) -> Iterator[Problem]:
    """Why no `GameMap` can be made of the file."""
    cells = _cells_by_position(game)
    rows, columns = (max((position[axis] + 1 for position in cells), default=0) for axis in (0, 1))
    if rows > MAX_ROWS or columns > MAX_COLUMNS:
        message = f"The map has {rows} rows and {columns} columns; at most {MAX_ROWS} by {MAX_COLUMNS} fit."
        yield Problem((), message, game.lines["map"])
    if all(cell.terrain == SEA for cell in cells.values()):
        yield Problem((), "The map has no land. Add cells such as `t0`.", game.lines["map"])
    places: set[int] = set()
    for cell in cells.values():
        if cell.place in places:
            yield Problem((), f"Two cells have place {cell.place} in the sequence. Give each its own.", cell.line)
        elif cell.place is not None:
            places.add(cell.place)
    chits = game.lists["chits"]
    if not chits:
        yield Problem((), "`chits` is empty. List the numbers, as in `chits 5,2,6`.", game.lines["chits"])
    for chit in sorted(set(chits) - set(NUMBERS)):
        yield Problem((), f"{chit} is not a number for a hex. Use 2 to 6 or 8 to 12.", game.lines["chits"])


def _cells_by_position(game: GameFile) -> dict[tuple[int, int], Cell]:
    return {(y, x): cell for y, row in enumerate(game.rows) for x, cell in enumerate(row) if cell}


class GameMap:
    """What cannot be carried over is noted in `warnings`."""

    def __init__(self, game: GameFile) -> None:
        self.warnings: list[str] = []
        self.at = {position: hex_name(*position) for position in _cells_by_position(game)}
        self.cells = {self.at[position]: cell for position, cell in _cells_by_position(game).items()}
        places = {hex_: cell.place for hex_, cell in self.cells.items() if cell.place is not None}
        self.sequence = sorted(places, key=places.__getitem__)
        terrain = {hex_: cell.terrain for hex_, cell in self.cells.items()}
        self.board = Board(terrain, self._numbers(game.lists["chits"]), harbours={})
        self._turned: list[str] = []
        self.harbours = [harbour for hex_ in self.cells if (harbour := self._harbour(hex_))]
        if self._turned:
            self.warnings.append(" ".join(self._turned))
        self.setup_on, self.closed_corners = self._setup(game)

    @property
    def has_open_rim(self) -> bool:
        return any(len(self.board.grid.hexes_at[edge]) == 1 for edge in self.board.road_edges)

    def _numbers(self, chits: list[int]) -> dict[Hex, int]:
        takers = [hex_ for hex_ in self.sequence if self.cells[hex_].terrain != DESERT]
        numbers = dict(zip(takers, cycle(chits)))
        for hex_ in takers:
            if self.cells[hex_].terrain == SEA:
                self.warnings.append(f"The number {numbers.pop(hex_)} falls on the sea hex {hex_}, and is dropped.")
        return numbers

    def _harbour(self, hex_: Hex) -> Harbour | None:
        cell, board = self.cells[hex_], self.board
        if cell.trade is None:
            return None
        hours = _EDGE_HOURS[cell.direction :] + _EDGE_HOURS[: cell.direction]
        edges = [board.grid.place(f"{hex_}.{hour}", "edge") for hour in hours]
        coast = next((edge for edge in edges if edge in board.coasts), None)
        if cell.trade == GOLD:
            self.warnings.append(f"The gold harbour at {edges[0]} is left out: Seapost has no such harbour.")
            return None
        if coast is None:
            self.warnings.append(f"The harbour at {edges[0]} is left out: its hex {hex_} touches no land.")
            return None
        if coast != edges[0]:
            self._turned.append(f"The harbour at {edges[0]} faces no coast, and is turned to {coast}.")
        return Harbour(coast, cell.trade, cell.pinned)

    def _setup(self, game: GameFile) -> tuple[list[Hex], list[Corner]]:
        """A hex of each open island (none if all are open), and the closed corners on those islands."""
        grid, islands = self.board.grid, self.board.islands
        closed = set()
        for mark in game.closed:
            if hex_ := self.at.get((mark.row, mark.column)):
                closed.add(grid.place(f"{hex_}.{_CORNER_HOURS[mark.corner]}", "corner"))
            else:
                self.warnings.append(f"The `nosetup` in line {mark.line} names no hex of the map, and is left out.")
        open_islands = [island for island in islands if grid.corners_around(island) - closed] or list(islands)
        named = [grid.in_order(island)[0] for island in open_islands] if len(open_islands) < len(islands) else []
        return named, grid.in_order(closed & grid.corners_around(frozenset[Hex]().union(*open_islands)))
