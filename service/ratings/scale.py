"""How a game's placings move its players' skills, by the Plackett-Luce model of `openskill`."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

FIRST_RATING = 1500
POINTS_FOR_ONE_MU = 40
PROVISIONAL_GAMES = 5  # a rating is provisional with fewer

_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma  # how unsure that is

    @property
    def rating(self) -> int:
        return round(FIRST_RATING + POINTS_FOR_ONE_MU * (self.mu - _MODEL.mu))


class Placing(NamedTuple):
    skill: Skill
    place: int  # lower is better, and equals share one
    can_only_gain: bool = False


def skills_after(placings: Sequence[Placing]) -> list[Skill]:
    teams = [[_MODEL.rating(*placing.skill)] for placing in placings]
    rated = _MODEL.rate(teams, ranks=[float(placing.place) for placing in placings])
    return [
        placing.skill if placing.can_only_gain and after.mu < placing.skill.mu else Skill(after.mu, after.sigma)
        for placing, (after,) in zip(placings, rated, strict=True)
    ]
