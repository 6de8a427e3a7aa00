"""What a review has found so far. It holds seats, moves and numbers, and no name."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from rules.bots.review.luck import Luck
from rules.state.seats import Seat

MOST_MOMENTS = 3


@dataclass(frozen=True)
class Chances:
    """Each seat's chance to win after one turn."""

    turn: int
    move: int  # the turn's last
    seats: Mapping[Seat, float]


@dataclass(frozen=True)
class Moment:
    """A decision that cost its player some of their chance to win."""

    move: int
    turn: int
    seat: Seat
    played: str
    better: str  # one or more commands
    chance_played: float
    chance_better: float

    @property
    def cost(self) -> float:
        return self.chance_better - self.chance_played


@dataclass(frozen=True)
class Findings:
    chances: tuple[Chances, ...] = ()
    luck: Mapping[Seat, Luck] = field(default_factory=dict)
    moments: tuple[Moment, ...] = ()  # the costliest first
    moves_surveyed: int = 0
    is_surveyed: bool = False  # so `chances` and `luck` are those of the whole game
    decisions_judged: int = 0
    is_complete: bool = False

    def after_judging(self, moment: Moment | None) -> "Findings":
        """With one decision more. A turn gives one moment, since a move that was missed is often missed again."""
        by_turn: dict[int, Moment] = {}
        for each in sorted(filter(None, [*self.moments, moment]), key=lambda each: (-each.cost, each.move)):
            by_turn.setdefault(each.turn, each)
        costliest = tuple(by_turn.values())[:MOST_MOMENTS]
        return replace(self, moments=costliest, decisions_judged=self.decisions_judged + 1)

    def to_json(self) -> dict[str, Any]:
        """For its reader, once it is complete."""
        luck = {seat: {"cards": each.cards, "expected": round(each.expected, 2)} for seat, each in self.luck.items()}
        return {"chances": list(map(asdict, self.chances)), "luck": luck, "moments": list(map(asdict, self.moments))}
