"""Resource cards and development cards."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from operator import add, sub
from typing import NamedTuple, TypeVar

T = TypeVar("T")

Resource = str
RESOURCES = ("wood", "brick", "wool", "grain", "ore")
DEVELOPMENT_CARDS = ("knight", "roads", "plenty", "monopoly", "point")

RESOURCE_SYNONYMS = {
    **dict.fromkeys(("lumber", "lumbers", "timber", "woods", "log", "logs"), "wood"),
    **dict.fromkeys(("clay", "clays", "bricks"), "brick"),
    **dict.fromkeys(("sheep", "sheeps", "wools"), "wool"),
    **dict.fromkeys(("wheat", "wheats", "corn", "grains"), "grain"),
    **dict.fromkeys(("stone", "stones", "rock", "rocks", "ores"), "ore"),
}


class Cards(NamedTuple):
    """A bundle of resource cards: a hand, a price, the bank. Combine bundles with `plus` and `minus`."""

    wood: int = 0
    brick: int = 0
    wool: int = 0
    grain: int = 0
    ore: int = 0

    @staticmethod
    @lru_cache(maxsize=256)
    def of(resource: Resource, amount: int = 1) -> "Cards":
        return Cards(**{resource: amount})

    @staticmethod
    def from_counts(counts: Mapping[Resource, int]) -> "Cards":
        return Cards(**counts)

    @staticmethod
    def from_singles(resources: Iterable[Resource]) -> "Cards":
        return Cards._make(map(list(resources).count, RESOURCES))

    @property
    def total(self) -> int:
        return sum(self)

    def amount(self, resource: Resource) -> int:
        return self[RESOURCES.index(resource)]

    def items(self) -> list[tuple[Resource, int]]:
        """The resources that the bundle holds, with their amounts."""
        return [(RESOURCES[at], amount) for at, amount in enumerate(self) if amount]

    def singles(self) -> list[Resource]:
        return [resource for resource, amount in self.items() for _ in range(amount)]

    def plus(self, other: "Cards") -> "Cards":
        return tuple.__new__(Cards, map(add, self, other))  # `_make` without its cost, which most moves would pay

    def minus(self, other: "Cards") -> "Cards":
        return tuple.__new__(Cards, map(sub, self, other))

    def covers(self, other: "Cards") -> bool:
        # Spelled out, since listing the legal moves asks this of every price.
        wood, brick, wool, grain, ore = other
        return (
            self.wood >= wood and self.brick >= brick and self.wool >= wool and self.grain >= grain and self.ore >= ore
        )

    def lacking(self, wanted: "Cards") -> "Cards":
        """What this bundle would need in order to cover `wanted`."""
        return tuple.__new__(Cards, [amount if amount > 0 else 0 for amount in map(sub, wanted, self)])

    def shared_with(self, other: "Cards") -> "Cards":
        return Cards._make(map(min, self, other))

    def to_json(self) -> dict[Resource, int]:
        return dict(zip(RESOURCES, self, strict=True))

    def spelled(self) -> str:
        """As a command has it: `2 wool 1 ore`."""
        return " ".join(f"{amount} {resource}" for resource, amount in self.items())

    def __str__(self) -> str:
        return ", ".join(f"{amount} {resource}" for resource, amount in self.items()) or "nothing"


NO_CARDS = Cards()


def without_one(cards: tuple[T, ...], card: T) -> tuple[T, ...]:
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


def spread(counts: Mapping[str, int]) -> tuple[str, ...]:
    """A table of counts as a sorted pile."""
    return tuple(sorted(kind for kind, count in counts.items() for _ in range(count)))
