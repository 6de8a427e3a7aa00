"""Where things lie in the picture.

The point `(x, y)` of `grid.points` is drawn at `(26 x, 15 y)`. So a hex is 104 wide and 120 high, and an edge 60 long.
"""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # the drawing process needs no rules
    from rules.board.grid import Grid
    from rules.board.places import Edge, Place

X_STEP = 26
Y_STEP = 15
HEX_WIDTH = 4 * X_STEP
EDGE_LENGTH = 4 * Y_STEP


class Spot(NamedTuple):
    x: float
    y: float

    def moved(self, right: float, down: float) -> "Spot":
        return Spot(self.x + right, self.y + down)

    def towards(self, other: "Spot", distance: float) -> "Spot":
        """A negative distance leads away from `other`."""
        share = distance / math.dist(self, other)
        return self.moved((other.x - self.x) * share, (other.y - self.y) * share)


class Box(NamedTuple):
    """A rectangle, in the order of a `viewBox`."""

    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, spots: Iterable[Spot]) -> "Box":
        xs, ys = zip(*spots, strict=True)
        return cls(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    @classmethod
    def centred(cls, width: float, height: float) -> "Box":
        """Round (0, 0)."""
        return cls(-width / 2, -height / 2, width, height)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> Spot:
        return Spot(self.left + self.width / 2, self.top + self.height / 2)

    def moved(self, right: float, down: float) -> "Box":
        return Box(self.left + right, self.top + down, self.width, self.height)

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.width + 2 * margin, self.height + 2 * margin)

    def meets(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )


def spot_of(grid: "Grid", place: "Place") -> Spot:
    """The middle of a hex or an edge, or a corner."""
    x, y = grid.points[place]
    return Spot(X_STEP * x, Y_STEP * y)


def angle_of(grid: "Grid", edge: "Edge") -> int:
    """The direction from an edge's first end to its second, in degrees clockwise from the right."""
    first, second = (spot_of(grid, corner) for corner in grid.ends[edge])
    return round(math.degrees(math.atan2(second.y - first.y, second.x - first.x)))
