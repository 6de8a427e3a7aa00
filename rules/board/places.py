"""Names of hexes, corners and edges, and where each lies.

A place is held as its output name (`"D4"`, `"D4.12"`), so a set of places needs no translation to be saved or shown.
"""

import re
from typing import Literal, NamedTuple

Hex = str
Corner = str
Edge = str
Place = str
PlaceKind = Literal["hex", "corner", "edge"]

NOWHERE: frozenset[Place] = frozenset()

MAX_ROWS = 26
MAX_COLUMNS = 40


class Point(NamedTuple):
    """A spot on a lattice on which a hex is 4 wide and 8 high, and rows are 6 apart."""

    x: int
    y: int


HOURS = {
    12: Point(0, -4),
    1: Point(1, -3),
    2: Point(2, -2),
    3: Point(2, 0),
    4: Point(2, 2),
    5: Point(1, 3),
    6: Point(0, 4),
    7: Point(-1, 3),
    8: Point(-2, 2),
    9: Point(-2, 0),
    10: Point(-2, -2),
    11: Point(-1, -3),
}
CORNER_HOURS = (12, 2, 4, 6, 8, 10)
EDGE_HOURS = (1, 3, 5, 7, 9, 11)

_NAME = re.compile(r"([A-Z])([0-9]{1,2})(?:\.([0-9]{1,2}))?")


def hex_name(row: int, column: int) -> Hex:
    """The name of a cell, with both counted from 0."""
    return f"{chr(ord('A') + row)}{column + 1}"


def row_and_column(hex_: Hex) -> tuple[int, int]:
    """Both counted from 0."""
    return ord(hex_[0]) - ord("A"), int(hex_[1:]) - 1


def point_of(name: str) -> Point | None:
    """Where any name of a place points, whether or not a map has a hex there."""
    match = _NAME.fullmatch(name)
    if match is None:
        return None
    row, column = ord(match[1]) - ord("A"), int(match[2]) - 1
    centre = Point(4 * column + 2 * (row % 2), 6 * row)
    if match[3] is None:
        return centre
    step = HOURS.get(int(match[3]))
    return Point(centre.x + step.x, centre.y + step.y) if step else None


def kind_of(name: str) -> PlaceKind:
    _, _, hour = name.partition(".")
    if not hour:
        return "hex"
    return "corner" if int(hour) % 2 == 0 else "edge"


def reading_order(name: Place) -> tuple[str, int, int]:
    """A sort key: by row, column, then hour."""
    column, _, hour = name[1:].partition(".")
    return name[0], int(column), int(hour or 0)
