"""The cards that rolls brought each seat, beside those that they bring on average."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.actions.dice import Produced, claims_on
from rules.board.board import GOLD, pips
from rules.bots.strong.income import THROWS
from rules.state.events import Event
from rules.state.seats import Seat
from rules.state.table import Table

_PAYING_TOTALS = (2, 3, 4, 5, 6, 8, 9, 10, 11, 12)


class Luck(NamedTuple):
    cards: int = 0
    expected: float = 0.0

    def plus(self, other: "Luck") -> "Luck":
        return Luck(self.cards + other.cards, self.expected + other.expected)


def share_of_rolls(total: int) -> float:
    return pips(total) / THROWS


def luck_of_roll(before: Table, events: Sequence[Event]) -> dict[Seat, Luck]:
    """`events` are the roll's. The robber stands where it stood for both figures, so it counts as no bad luck."""
    expected = dict.fromkeys(before.seats, 0.0)
    for total in _PAYING_TOTALS:
        for claims in claims_on(before, total).values():
            for seat, amount in claims.items():
                expected[seat] += amount * share_of_rolls(total)
    return {seat: Luck(_cards_brought(before, events, seat), expected[seat]) for seat in before.seats}


def _cards_brought(before: Table, events: Sequence[Event], seat: Seat) -> int:
    cards = 0
    for event in events:
        if isinstance(event, Produced):
            cards += event.gains[seat].total if seat in event.gains else 0
            cards += claims_on(before, event.number).get(GOLD, {}).get(seat, 0)  # chosen in a later move
    return cards
