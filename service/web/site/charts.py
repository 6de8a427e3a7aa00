"""What the charts of a game share."""

from dataclasses import dataclass
from math import ceil

MOST_TICKS = 7


@dataclass(frozen=True)
class Axis:
    """Maps 0 to `most` onto a stretch of a chart."""

    most: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        return round(self.start + (self.end - self.start) * value / max(self.most, 1), 1)

    @property
    def ticks(self) -> range:
        return range(0, int(self.most) + 1, ceil(self.most / MOST_TICKS) or 1)
