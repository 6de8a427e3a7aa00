"""The whole truth about a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.state.cards import Cards
from rules.state.seats import Seat
from rules.state.table import Table


@dataclass
class State(Table):
    """The table and what is hidden. Never show it to a player: use `view_for`."""

    hands: Mapping[Seat, Cards] = field(repr=False)
    development: Mapping[Seat, tuple[str, ...]] = field(repr=False)
    bought: tuple[str, ...] = field(repr=False)  # by the active seat in this turn
    deck: tuple[str, ...] = field(repr=False)  # sorted: a card is chosen when it is drawn
    seed: bytes | None = field(repr=False)
    draws: Mapping[str, int] = field(repr=False)

    def card_count(self, seat: Seat) -> int:
        return sum(self.hands[seat])

    def deck_size(self) -> int:
        return len(self.deck)

    def points(self, seat: Seat) -> int:
        return self.open_points(seat) + self.development[seat].count("point")
