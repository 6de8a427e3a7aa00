"""The figures of a game that is over, and where its two charts draw them."""

from dataclasses import dataclass
from math import ceil

from service.games.history.steps import Figures, figures_of
from service.games.loading import LoadedGame
from service.web.site.charts import Axis


@dataclass(frozen=True)
class Summary(Figures):
    width, height = 420, 250
    left, right, top, bottom = 30, 390, 14, 212

    @property
    def turns(self) -> Axis:
        return Axis(self.tallies[-1].turn, self.left, self.right)

    @property
    def points(self) -> Axis:
        return Axis(max(max(tally.points.values()) for tally in self.tallies), self.bottom, self.top)

    @property
    def totals(self) -> Axis:
        return Axis(len(self.throws), self.left, self.right)

    @property
    def counts(self) -> Axis:
        return Axis(ceil(max(max(each.rolled, each.expected) for each in self.throws)), self.bottom, self.top)

    def line_of(self, seat: str) -> str:
        """Each seat's is set off a little, so that level scores do not hide each other."""
        seats = list(self.tallies[0].points)
        lift = 3 * (seats.index(seat) - (len(seats) - 1) / 2)
        turns, points = self.turns, self.points
        return " ".join(f"{turns(tally.turn)},{points(tally.points[seat]) + lift:g}" for tally in self.tallies)


def summary_of(loaded: LoadedGame) -> Summary:
    return Summary(**vars(figures_of(loaded)))
