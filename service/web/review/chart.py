"""Where the chart of the chances to win draws them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from rules.state.seats import Seat
from service.games.history.steps import MOST_TURNS_CHARTED
from service.games.review.findings import Chances, Moment
from service.web.site.charts import Axis


@dataclass(frozen=True)
class ChanceChart:
    chances: Sequence[Chances]

    width, height = 480, 270
    left, right, top, bottom = 48, 464, 14, 232
    rules_at = (0, 0.25, 0.5, 0.75, 1)
    shares = Axis(1, bottom, top)

    @property
    def turns(self) -> Axis:
        return Axis(self.chances[-1].turn, self.left, self.right)

    @property
    def charted(self) -> Sequence[Chances]:
        """In a long game every few turns, up to the last."""
        return self.chances[:: -ceil(len(self.chances) / MOST_TURNS_CHARTED)][::-1]

    def line_of(self, seat: Seat) -> str:
        """It starts at the edge, so that even one turn gives a line."""
        points = [(0, self.charted[0].seats[seat]), *((after.turn, after.seats[seat]) for after in self.charted)]
        return " ".join(f"{self.turns(turn)},{self.shares(chance)}" for turn, chance in points)

    def spot_of(self, moment: Moment) -> tuple[float, float]:
        """On its seat's line."""
        nearest = min(self.charted, key=lambda after: abs(after.turn - moment.turn))
        return self.turns(moment.turn), self.shares(nearest.seats[moment.seat])
