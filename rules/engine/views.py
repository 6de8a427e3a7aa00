"""What one seat may know. Hidden information leaves the rules only through `view_for` and `event_for`."""

import dataclasses
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from rules.engine.legal import legal_actions
from rules.frame.forms import Action
from rules.state.cards import NO_CARDS, Cards
from rules.state.seats import Seat
from rules.state.state import State
from rules.state.table import Table

PUBLIC_FIELDS = tuple(field.name for field in dataclasses.fields(Table))


@dataclass
class View(Table):
    """The table, and what one seat knows besides. Once the game is won, every hand is shown."""

    you: Seat | None
    hands: Mapping[Seat, Cards]  # only those that may be seen
    development: Mapping[Seat, tuple[str, ...]]  # likewise
    bought: tuple[str, ...]  # what `you` drew in this turn
    card_counts: Mapping[Seat, int]
    development_counts: Mapping[Seat, int]
    deck_count: int
    payable_offers: frozenset[int]  # the open offers whose makers can still pay
    legal: tuple[Action, ...]

    def card_count(self, seat: Seat) -> int:
        return self.card_counts[seat]

    def deck_size(self) -> int:
        return self.deck_count

    @property
    def hand(self) -> Cards:
        return self.hands[self.you] if self.you else NO_CARDS

    def points(self, seat: Seat) -> int:
        """With point cards only if the viewer may see them."""
        return self.open_points(seat) + self.development.get(seat, ()).count("point")


def view_for(state: State, seat: Seat | None) -> View:
    """The game as a seat sees it, or with None a spectator."""
    return _view(state, seat, shown=state.seats if state.winner else [seat] if seat else [])


def open_view(state: State) -> View:
    """The game with every hand shown, for replays of a record."""
    return _view(state, None, shown=state.seats)


def _view(state: State, you: Seat | None, shown: Collection[Seat]) -> View:
    return View(
        **{name: getattr(state, name) for name in PUBLIC_FIELDS},
        you=you,
        hands={seat: state.hands[seat] for seat in shown},
        development={seat: state.development[seat] for seat in shown},
        bought=state.bought if you == state.active else (),
        card_counts={seat: state.card_count(seat) for seat in state.seats},
        development_counts={seat: len(state.development[seat]) for seat in state.seats},
        deck_count=len(state.deck),
        payable_offers=frozenset(offer.number for offer in state.offers if state.hands[offer.maker].covers(offer.give)),
        legal=tuple(legal_actions(state, you)) if you else (),
    )
