"""What one seat may know. Hidden information leaves the rules only through `view_for` and `event_for`."""

import dataclasses
import random
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from rules.engine.legal import legal_actions
from rules.frame.forms import Action
from rules.frame.twist import twists_of
from rules.state.cards import NO_CARDS, Cards, without_one
from rules.state.seats import Seat
from rules.state.state import State
from rules.state.table import Table

_PUBLIC_FIELDS = tuple(field.name for field in dataclasses.fields(Table))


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
        **{name: getattr(state, name) for name in _PUBLIC_FIELDS},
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


def imagine(view: View, seed: int = 0) -> State:
    """A state that fits the view, with the hidden parts guessed. It is for looking ahead, and knows no secret."""
    guess = random.Random(seed)
    unseen = view.scenario.bank_for(len(view.seats)).minus(view.bank)
    for hand in view.hands.values():
        unseen = unseen.minus(hand)
    hands = dict(view.hands)
    hidden = [seat for seat in view.seats if seat not in hands]
    promised = {}
    for seat in hidden:
        promised[seat] = _promised(view, seat).shared_with(unseen)
        unseen = unseen.minus(promised[seat])
    cards = unseen.singles()
    guess.shuffle(cards)
    for seat in hidden:
        drawn = [cards.pop() for _ in range(view.card_counts[seat] - promised[seat].total)]
        hands[seat] = promised[seat].plus(Cards.from_singles(drawn))

    deck = _unseen_development_cards(view)
    guess.shuffle(deck)
    development = dict(view.development)
    for seat in hidden:
        development[seat] = tuple(sorted(deck.pop() for _ in range(view.development_counts[seat])))
    return State(
        **{name: getattr(view, name) for name in _PUBLIC_FIELDS},
        hands=hands,
        development=development,
        bought=view.bought,
        deck=tuple(sorted(deck[: view.deck_count])),
        seed=guess.randbytes(16),
        draws={},
    )


def _promised(view: View, seat: Seat) -> Cards:
    """What the seat is known to hold, since it can pay its open offers."""
    gives = [offer.give for offer in view.offers if offer.maker == seat and offer.number in view.payable_offers]
    return Cards._make(map(max, NO_CARDS, NO_CARDS, *gives))


def _unseen_development_cards(view: View) -> list[str]:
    deck = view.scenario.deck_for(len(view.seats))
    for twist in twists_of(view.scenario):
        deck = twist.adapt_deck(deck, len(view.seats))
    seen = [card for cards in view.development.values() for card in cards] + ["knight"] * sum(view.knights.values())
    for card in seen:
        if card in deck:
            deck = without_one(deck, card)
    # Prepared cards may be of a kind that a twist took out, so make sure that there are enough cards to go round.
    needed = view.deck_count + sum(view.development_counts.values()) - sum(map(len, view.development.values()))
    return [*deck, *["knight"] * (needed - len(deck))]
