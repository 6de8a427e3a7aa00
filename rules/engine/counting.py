"""Counting cards: what each seat can hold, worked out from one viewer's view and events alone."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from rules.actions.development import Monopolised
from rules.actions.offers import Offered
from rules.engine.views import View
from rules.state.cards import NO_CARDS, RESOURCES, Cards
from rules.state.events import BANK, Event, Transfer
from rules.state.seats import Seat

_KINDS = range(len(RESOURCES))


class CardCount(NamedTuple):
    """Of each resource, a seat holds no fewer than `least` and no more than `most`."""

    least: Mapping[Seat, Cards]
    most: Mapping[Seat, Cards]


class _ContradictionError(Exception):
    pass


def count_cards(view: View, events: Sequence[Event] = ()) -> CardCount:
    """`events` are the latest ones up to the view, as its viewer saw them, without any that were taken back.

    More of them give a closer count. If they cannot have led to the view, the count is from the view alone.
    """
    for told in (events, ()):
        with suppress(_ContradictionError):
            return _count(view, told)
    # The hands and the bank do not add up, as in a state that was put together by hand.
    anything = {seat: Cards._make([size] * len(RESOURCES)) for seat, size in view.card_counts.items()}
    return CardCount({**dict.fromkeys(view.seats, NO_CARDS), **view.hands}, {**anything, **view.hands})


def _count(view: View, events: Sequence[Event]) -> CardCount:
    steps = _telling_steps(events)
    tally = _Tally(view, [transfer for _, transfers in steps for transfer in transfers])
    for event, transfers in steps:
        for transfer in transfers:
            tally.move(transfer)
        if isinstance(event, Offered):
            tally.holds_at_least(event.seat, event.give)
        elif isinstance(event, Monopolised):
            tally.holds_all(event.seat, RESOURCES.index(event.resource))
        tally.narrow()
    for seat, hand in view.hands.items():
        tally.holds_at_least(seat, hand)
    tally.narrow()
    return CardCount(_as_cards(tally.least), _as_cards(tally.most))


def _telling_steps(events: Sequence[Event]) -> list[tuple[Event, list[Transfer]]]:
    """The events that say something of a hand, after the last one that was stored without its cards."""
    steps: list[tuple[Event, list[Transfer]]] = []
    for event in events:
        transfers = event.transfers()
        if any(cards is None and BANK in (giver, taker) for giver, taker, cards in transfers):
            steps.clear()
        elif transfers or isinstance(event, Offered | Monopolised):
            steps.append((event, transfers))
    return steps


def _as_cards(amounts: Mapping[Seat, list[int]]) -> dict[Seat, Cards]:
    return {seat: Cards._make(each) for seat, each in amounts.items()}


class _Tally:
    """Bounds on a table of seats and resources. All see its sums: the size of each hand, and what the bank lacks."""

    def __init__(self, view: View, transfers: Sequence[Transfer]) -> None:
        """As it stood before the transfers. A scenario may deal hands, so they are not taken to start empty."""
        self.sizes = dict(view.card_counts)
        self.in_hands = view.scenario.bank_for(len(view.seats)).minus(view.bank)
        seen = dict(view.hands)
        for giver, taker, cards in reversed(transfers):
            self._add_to_sums(Transfer(taker, giver, cards))
            if cards is None:
                seen = {seat: hand for seat, hand in seen.items() if seat not in (giver, taker)}
                continue
            if giver in seen:
                seen[giver] = seen[giver].plus(cards)
            if taker in seen:
                seen[taker] = seen[taker].minus(cards)
        self.least = {seat: list(seen.get(seat, NO_CARDS)) for seat in view.seats}
        self.most = {seat: list(seen.get(seat, self.in_hands)) for seat in view.seats}
        self.may_narrow = True
        self.narrow()

    def _add_to_sums(self, transfer: Transfer) -> None:
        giver, taker, cards = transfer
        size = 1 if cards is None else cards.total
        for seat, change in ((giver, -size), (taker, size)):
            if seat is not BANK:
                self.sizes[seat] += change
        if cards and giver is BANK:
            self.in_hands = self.in_hands.plus(cards)
        if cards and taker is BANK:
            self.in_hands = self.in_hands.minus(cards)

    def move(self, transfer: Transfer) -> None:
        giver, taker, cards = transfer
        self._add_to_sums(transfer)
        if cards is None:
            assert giver is not BANK and taker is not BANK
            self._move_unseen_card(giver, taker)
            return
        if giver is not BANK:
            self.holds_at_least(giver, cards)
            self._add(giver, (-amount for amount in cards))
        if taker is not BANK:
            self._add(taker, cards)

    def _add(self, seat: Seat, amounts: Iterable[int]) -> None:
        for kind, amount in enumerate(amounts):
            self.least[seat][kind] += amount
            self.most[seat][kind] += amount

    def _move_unseen_card(self, giver: Seat, taker: Seat) -> None:
        for kind in _KINDS:
            if self.most[giver][kind]:
                self.least[giver][kind] = max(0, self.least[giver][kind] - 1)
                self.most[taker][kind] += 1
        self.may_narrow = True

    def holds_at_least(self, seat: Seat, cards: Cards) -> None:
        for kind in _KINDS:
            self._limit(seat, kind, cards[kind], self.most[seat][kind])

    def holds_all(self, seat: Seat, kind: int) -> None:
        self._limit(seat, kind, self.in_hands[kind], self.in_hands[kind])

    def _limit(self, seat: Seat, kind: int, least: int, most: int) -> None:
        if least > self.least[seat][kind]:
            self.least[seat][kind], self.may_narrow = least, True
        if most < self.most[seat][kind]:
            self.most[seat][kind], self.may_narrow = most, True
        if not 0 <= self.least[seat][kind] <= self.most[seat][kind]:
            raise _ContradictionError

    def narrow(self) -> None:
        """Use the sums until they tell nothing new."""
        while self.may_narrow:
            self.may_narrow = False
            for seat, size in self.sizes.items():
                self._fit([(seat, kind) for kind in _KINDS], size)
            for kind in _KINDS:
                self._fit([(seat, kind) for seat in self.sizes], self.in_hands[kind])

    def _fit(self, cells: list[tuple[Seat, int]], total: int) -> None:
        unplaced = total - sum(self.least[seat][kind] for seat, kind in cells)
        excess = sum(self.most[seat][kind] for seat, kind in cells) - total
        if unplaced or excess:
            for seat, kind in cells:
                self._limit(seat, kind, self.most[seat][kind] - excess, self.least[seat][kind] + unplaced)
