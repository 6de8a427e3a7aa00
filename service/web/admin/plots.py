"""The bars of a plot, for a template to draw as SVG."""

from dataclasses import dataclass
from datetime import date

from service.moderation.lists.trends import Trend

HEIGHT = 80
STEP = 10


@dataclass(frozen=True)
class Bar:
    day: date
    count: int
    x: int
    height: float


@dataclass(frozen=True)
class Plot:
    name: str
    bars: list[Bar]
    total: int
    peak: int
    width: int
    height: int = HEIGHT


def plot_of(trend: Trend) -> Plot:
    peak = max(trend.counts)
    bars = [
        Bar(day, count, index * STEP, max(1, round(HEIGHT * count / peak, 1)) if count else 0)
        for index, (day, count) in enumerate(zip(trend.days, trend.counts, strict=True))
    ]
    return Plot(trend.name, bars, sum(trend.counts), peak, len(bars) * STEP)
