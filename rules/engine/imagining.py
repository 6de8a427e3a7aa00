"""Guessing what a view hides."""

import random
from collections.abc import Mapping

from rules.engine.counting import CardCount
from rules.engine.views import PUBLIC_FIELDS, View
from rules.frame.twist import twists_of
from rules.state.cards import NO_CARDS, Cards, Resource, without_one
from rules.state.seats import Seat
from rules.state.state import State


def imagine(view: View, seed: int = 0, count: CardCount | None = None) -> State:
    """A state that fits the view, and the count if one is given. It is for looking ahead, and knows no secret."""
    guess = random.Random(seed)
    hands = _guessed_hands(view, count, guess)
    deck = _unseen_development_cards(view)
    guess.shuffle(deck)
    development = dict(view.development)
    for seat in _hidden_seats(view):
        development[seat] = tuple(sorted(deck.pop() for _ in range(view.development_counts[seat])))
    return State(
        **{name: getattr(view, name) for name in PUBLIC_FIELDS},
        hands=hands,
        development=development,
        bought=view.bought,
        deck=tuple(sorted(deck[: view.deck_count])),
        seed=guess.randbytes(16),
        draws={},
    )


def _hidden_seats(view: View) -> list[Seat]:
    return [seat for seat in view.seats if seat not in view.hands]


def _guessed_hands(view: View, count: CardCount | None, guess: random.Random) -> dict[Seat, Cards]:
    unseen = view.scenario.bank_for(len(view.seats)).minus(view.bank)
    for hand in view.hands.values():
        unseen = unseen.minus(hand)
    certain = {}
    for seat in _hidden_seats(view):
        least = count.least[seat] if count else NO_CARDS
        certain[seat] = Cards._make(map(max, least, _promised(view, seat))).shared_with(unseen)
        unseen = unseen.minus(certain[seat])
    cards = unseen.singles()
    guess.shuffle(cards)
    dealt = {seat: [cards.pop() for _ in range(view.card_counts[seat] - certain[seat].total)] for seat in certain}
    if count:
        dealt = _dealt_within(dealt, {seat: count.most[seat].minus(certain[seat]) for seat in certain})
    return {**view.hands, **{seat: certain[seat].plus(Cards.from_singles(dealt[seat])) for seat in certain}}


def _dealt_within(dealt: Mapping[Seat, list[Resource]], most: Mapping[Seat, Cards]) -> dict[Seat, list[Resource]]:
    """The same cards, as many to each seat, but of no resource more than `most`."""
    hands: dict[Seat, list[Resource]] = {seat: [] for seat in dealt}

    def give(card: Resource, seats: list[Seat], tried: set[Resource]) -> bool:
        """A full hand takes the card if it can pass another one on."""
        tried.add(card)
        takers = [seat for seat in seats if hands[seat].count(card) < most[seat].amount(card)]
        for seat in takers:
            if len(hands[seat]) < len(dealt[seat]):
                hands[seat].append(card)
                return True
        for seat in takers:
            for other in list(hands[seat]):
                if other not in tried and give(other, seats, tried):
                    hands[seat].remove(other)
                    hands[seat].append(card)
                    return True
        return False

    for first, cards in dealt.items():
        for card in cards:
            if not give(card, sorted(dealt, key=lambda seat: seat != first), set()):
                raise ValueError("The count does not fit the view.")
    return hands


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
