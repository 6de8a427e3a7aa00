"""How things stand, in words: the hand, offers, scores and the board."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from rules import RESOURCES, View
from rules.frame.twist import twists_of
from rules.state.message import Listing, Message, Param, SeatName, colour, plural, sentences, verbatim
from rules.state.names import a_card, harbour_name, hex_labels, resource_name
from rules.state.table import Offer
from service.delivery.mail_types import Section
from service.mail.outgoing.content import Score


def hand_remarks(view: View) -> Iterator[Message]:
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
    for offer in view.offers:
        yield _offer(view, offer)


def _offer(view: View, offer: Offer) -> Message:
    if view.you in offer.open_to:
        terms = Message("Offer {number}, from {maker}: you give {get} and get {give}.")
    else:
        takers = Listing(map(SeatName, offer.open_to))
        terms = Message("Offer {number}, from {maker} to {takers}: {give} for {get}.", takers=takers)
    return sentences(
        terms.with_params(number=offer.number, maker=SeatName(offer.maker), give=offer.give, get=offer.get),
        None if offer.number in view.payable_offers else Message("It cannot be paid at the moment."),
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


def figures(view: View) -> Section:
    lines = [line for twist in twists_of(view.scenario) for line in twist.status(view)]
    if view.robber:
        lines.insert(
            0, Message("The robber is on {place} ({hexes}).", place=view.robber, hexes=_label(view, view.robber))
        )
    return Section(Message("On the board"), (sentences(*lines),) if lines else ())


def board_in_words(view: View) -> Section:
    lines = (*_hexes_and_harbours(view), *_pieces(view), *_marks(view))
    return Section(Message("The board in words (the rest is sea)"), lines)


def _hexes_and_harbours(view: View) -> Iterator[Message]:
    board = view.board
    rows = defaultdict(list)
    for hex_ in board.grid.hexes:
        if hex_ not in board.sea:
            rows[hex_[0]].append(_labelled(hex_, _label(view, hex_)))
    for row, hexes in rows.items():
        yield Message("Row {row}: {hexes}.", row=row, hexes=Listing(hexes, "commas"))
    if board.harbours:
        harbours = [_labelled(edge, harbour_name(board.harbours[edge])) for edge in board.grid.in_order(board.harbours)]
        yield Message("Harbours: {harbours}.", harbours=Listing(harbours, "commas"))


def _pieces(view: View) -> Iterator[Message]:
    kinds = {
        Message("cities {places}"): view.cities,
        Message("settlements {places}"): view.settlements,
        Message("roads {places}"): view.roads,
        Message("ships {places}"): view.ships,
    }
    in_order = view.board.grid.in_order
    for seat in view.seats:
        if pieces := [kind.with_params(places=" ".join(in_order(at[seat]))) for kind, at in kinds.items() if at[seat]]:
            yield Message("Pieces of {colour}: {pieces}.", colour=colour(seat), pieces=Listing(pieces, "semicolons"))


def _marks(view: View) -> Iterator[Message]:
    marked = defaultdict(list)
    for twist in twists_of(view.scenario):
        for mark in twist.marks(view):
            place = _labelled(mark.place, colour(mark.seat)) if mark.seat else verbatim(mark.place)
            marked[mark.meaning].append(_labelled(place, mark.text) if mark.text else place)
    for meaning, places in marked.items():
        yield Message("Marked as {meaning}: {places}.", meaning=meaning, places=Listing(places, "commas"))


def _label(view: View, hex_: str) -> Message:
    return hex_labels(view.board, hex_)[0]


def _labelled(place: Param, label: Param) -> Message:
    return Message("{place} {label}", place=place, label=label)
