"""How things stand, in words: the hand, offers, scores and whom the game waits for."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import rules
from rules import RESOURCES, Cards, View
from rules.bots.advisor import NO_MARKET, Market
from rules.engine.legal import ask_of
from rules.state.message import Listing, Message, SeatName, colour, plural, sentences
from rules.state.names import a_card, resource_name
from rules.state.seats import Seat
from rules.state.table import Offer
from service.games.loading import LoadedGame
from service.games.models import Player, Status


class Score(NamedTuple):
    seat: Seat
    points: int
    details: Listing

    @property
    def sentence(self) -> Message:
        return Message(
            "{points} for {name} ({colour}): {details}.",
            points=self.points,
            name=SeatName(self.seat),
            colour=colour(self.seat),
            details=self.details,
        )


def what_is_awaited(loaded: LoadedGame, player: Player) -> Message:
    if loaded.game.status == Status.PAUSED:
        return Message("The game is paused, and so are its clocks.")
    if loaded.game.is_over:
        return Message("The game is over.")
    if not loaded.has_started:
        return Message("The game has not started. It starts when everyone has joined.")
    if player.bot:
        return Message("A bot plays your seat.")
    view = loaded.view(player)
    asks = {wait.seat: ask_of(view, wait.seat) for wait in rules.waiting(view)}
    if player.seat in asks:
        return asks[player.seat].request
    return sentences(*(ask.report for ask in asks.values()), Message("We will write when it needs you."))


def hand_in_words(hand: Cards) -> Message:
    return Message("You hold {cards}.", cards=hand) if hand.total else Message("You hold no resource cards.")


def hand_remarks(view: View, market: Market = NO_MARKET) -> Iterator[Message]:
    assert view.you is not None
    if cards := Counter(view.development[view.you]):
        held = [
            Message("{card} (×{number})", card=a_card(card), number=count) if count > 1 else a_card(card)
            for card, count in cards.items()
        ]
        yield Message("Your development cards: {cards}.", cards=Listing(held))
    if view.active == view.you and (free := view.this_turn.free_pieces):
        yield plural(
            "You may still place {count} free road or ship.", "You may still place {count} free roads or ships.", free
        )
    rates = view.rates(view.you)
    if min(rates) < 4:
        special = [resource_name(resource) for resource in RESOURCES if rates.amount(resource) == 2]
        trades = [Message("2:1 for {resource}", resource=name) for name in special]
        yield Message("Your harbours trade {rates}.", rates=Listing([*trades, "3:1"] if 3 in rates else trades))
    yield from market.wishes
    for offer in view.offers:
        yield _offer(view, offer, market.verdicts.get(offer.number))


def _offer(view: View, offer: Offer, verdict: Message | None) -> Message:
    if view.you in offer.open_to:
        terms = Message("Offer {number}, from {maker}: you give {get} and get {give}.")
    else:
        takers = Listing(map(SeatName, offer.open_to))
        terms = Message("Offer {number}, from {maker} to {takers}: {give} for {get}.", takers=takers)
    return sentences(
        terms.with_params(number=offer.number, maker=SeatName(offer.maker), give=offer.give, get=offer.get),
        verdict if offer.number in view.payable_offers else Message("It cannot be paid at the moment."),
    )


def scores(view: View) -> list[Score]:
    return [Score(seat, view.points(seat), Listing(_score_details(view, seat), "commas")) for seat in view.seats]


def _score_details(view: View, seat: str) -> Iterator[Message]:
    if seat not in view.in_game:
        yield Message("resigned")
        return
    yield plural("{count} card", "{count} cards", view.card_counts[seat])
    if count := view.development_counts[seat]:
        yield plural("{count} development card", "{count} development cards", count)
    if count := view.knights[seat]:
        yield plural("{count} knight", "{count} knights", count)
    for source in view.points_by_source(seat):
        if source.key not in ("settlements", "cities"):
            yield Message("{source} +{points}", source=source.name, points=source.points)
