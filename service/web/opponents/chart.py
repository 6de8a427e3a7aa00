"""Where the chart of a profile draws a person's ratings."""

from collections.abc import Sequence
from dataclasses import dataclass

from service.ratings.lists import Step
from service.web.site.charts import Axis

ROUND_RATING = 50


@dataclass(frozen=True)
class RatingChart:
    steps: Sequence[Step]

    width, height = 560, 250
    left, right, top, bottom = 50, 540, 14, 212

    @property
    def ratings(self) -> list[int]:
        """Before the first game, and after each."""
        return [self.steps[0].before, *(step.after for step in self.steps)]

    @property
    def games(self) -> Axis:
        return Axis(len(self.steps), self.left, self.right)

    @property
    def marks(self) -> range:
        """Round ratings, from below the lowest to above the highest."""
        step = ROUND_RATING * (1 + (max(self.ratings) - min(self.ratings)) // (5 * ROUND_RATING))
        return range(min(self.ratings) // step * step, max(self.ratings) // step * step + step + 1, step)

    def height_of(self, rating: int) -> float:
        return Axis(self.marks[-1] - self.marks[0], self.bottom, self.top)(rating - self.marks[0])

    @property
    def line(self) -> str:
        games = self.games
        return " ".join(f"{games(at)},{self.height_of(rating)}" for at, rating in enumerate(self.ratings))
