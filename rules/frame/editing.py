"""What a twist tells a map's editor: which of its keys name places, and how it begins on a given map."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from rules.board.board import SEA, Board
from rules.board.places import MAX_COLUMNS, Corner, Hex, Place, PlaceKind, hex_name, reading_order, row_and_column
from rules.state.message import Message

EACH_TABLE, EACH_SEAT = "*", "*seat"  # in a path

_NEW_LAND = (("grain", 5), ("ore", 9), ("wood", 4), ("wool", 10), ("brick", 3), ("gold", 11))


class PlaceKey(NamedTuple):
    """A key whose places are drawn on the map, and set by pointing at it."""

    path: tuple[str, ...]  # below the twist's table
    kind: PlaceKind
    label: Message
    holds: Literal["one", "set", "chain", "ring"] = "set"
    entry: Mapping[str, Any] | None = None  # if each place is the `at` of a table: what else a new one holds


class Start(NamedTuple):
    """What switching a twist on writes, so that the scenario is worth playing at once."""

    keys: Mapping[str, Any]
    board: Board | None = None  # the map, if the twist had to add to it
    file_keys: Mapping[tuple[str, ...], Any] = {}  # by their paths; None removes one


def main_island(board: Board, setup_on: Iterable[Hex] = ()) -> frozenset[Hex]:
    """The largest of those that are open in set-up."""
    named = [island for island in map(board.island_at, setup_on) if island]
    return max(named or board.islands, key=len, default=frozenset())


def name_of(island: Set[Hex]) -> Hex:
    return min(island, key=reading_order)


def room_beside(board: Board, rows: int, columns: int) -> list[Hex]:
    """A block of hexes, one sea hex to the right of all that is not sea. It may lie beyond the map."""
    taken = [row_and_column(hex_) for hex_ in board.terrain.keys() - board.sea]
    height = max(row_and_column(hex_)[0] for hex_ in board.terrain) + 1
    top = max(0, (height - rows) // 2)
    left = max((column for _, column in taken), default=-1) + 2
    return [hex_name(top + row, left + column) for row in range(rows) for column in range(columns)]


def with_hexes(board: Board, hexes: Iterable[Hex], terrain: str) -> Board:
    """They have sea all round them, which also fills the holes on their side of the map."""
    cells = dict.fromkeys(hexes, terrain)
    rows, columns = zip(*map(row_and_column, cells), strict=True)
    sea = {
        hex_name(row, column): SEA
        for row in range(max(0, min(rows) - 1), max(rows) + 2)
        for column in range(min(columns) // 2, min(max(columns) + 2, MAX_COLUMNS))
    }
    return replace(board, terrain={**sea, **board.terrain, **cells})


def with_island(board: Board, hexes: Iterable[Hex], *, has_numbers: bool = True) -> Board:
    land = {hex_: _NEW_LAND[at % len(_NEW_LAND)] for at, hex_ in enumerate(hexes)}
    board = with_hexes(board, land, SEA)
    numbers = {hex_: number for hex_, (_, number) in land.items() if has_numbers}
    terrain = {hex_: kind for hex_, (kind, _) in land.items()}
    return replace(board, terrain={**board.terrain, **terrain}, numbers={**board.numbers, **numbers})


def offshore(board: Board, island: Set[Hex]) -> frozenset[Corner]:
    """The corners in open water that one or two ships reach from the island."""
    grid = board.grid
    reached = grid.corners_around(island)
    for _ in range(2):
        reached = grid.ends_of(grid.edges_from(reached) & board.ship_edges)
    return reached - grid.corners_around(board.terrain.keys() - board.sea)


def far_apart(board: Board, places: Iterable[Place], count: int) -> list[Place]:
    """At most `count` of the places, spread over the map."""
    left, points = board.grid.in_order(places), board.grid.points
    chosen = left[:1]

    def room_at(place: Place) -> int:
        x, y = points[place]
        return min(3 * (x - points[other].x) ** 2 + (y - points[other].y) ** 2 for other in chosen)

    while len(chosen) < min(count, len(left)):
        chosen.append(max(left, key=room_at))
    return chosen
