"""How things stand, in words: the hand, offers, scores and the board."""

from collections import Counter
from collections.abc import Iterator

from rules import RESOURCES, Scenario, View
from rules.frame.twist import twists_of
from rules.state.names import a_card
from rules.state.refusal import counted, listing
from rules.state.table import Offer
from service.base.wording import harbour_name, what_lies_at
from service.mail.outgoing.content import Score, Section
from service.mail.outgoing.recipient import Recipient


def hand_remarks(reader: Recipient) -> Iterator[str]:
    view = reader.view
    assert view.you is not None
    if cards := Counter(view.development[view.you]):
        held = [str(a_card(card)) + (f" (×{count})" if count > 1 else "") for card, count in cards.items()]
        yield f"Your development cards: {listing(held)}."
    if view.active == view.you and (free := view.this_turn.free_pieces):
        yield f"You may still place {counted(free, 'free road or ship', 'free roads or ships')}."
    rates = view.rates(view.you)
    if min(rates) < 4:
        special = [f"2:1 for {resource}" for resource in RESOURCES if rates.amount(resource) == 2]
        yield f"Your harbours trade {listing(special + ['3:1'] * (3 in rates))}."
    for offer in view.offers:
        yield _offer_line(reader, offer)


def _offer_line(reader: Recipient, offer: Offer) -> str:
    view, maker = reader.view, reader.name(offer.maker)
    unpaid = "" if offer.number in view.payable_offers else " It cannot be paid at the moment."
    if view.you in offer.open_to:
        return f"Offer {offer.number}, from {maker}: you give {offer.get} and get {offer.give}.{unpaid}"
    open_to = listing([reader.name(seat) for seat in offer.open_to])
    return f"Offer {offer.number}, from {maker} to {open_to}: {offer.give} for {offer.get}.{unpaid}"


def scores(reader: Recipient) -> list[Score]:
    view = reader.view
    return [Score(seat, reader.name(seat), view.points(seat), _details(view, seat)) for seat in view.seats]


def _details(view: View, seat: str) -> str:
    if seat not in view.in_game:
        return "resigned"
    details = [counted(view.card_counts[seat], "card")]
    if count := view.development_counts[seat]:
        details.append(f"{count} development")
    if count := view.knights[seat]:
        details.append(counted(count, "knight"))
    sources = view.point_sources(seat) | {"point cards": view.points(seat) - view.open_points(seat)}
    extras = {
        source: points for source, points in sources.items() if points and source not in ("settlements", "cities")
    }
    return ", ".join([*details, *(f"{source} +{points}" for source, points in extras.items())])


def figures(reader: Recipient) -> Section:
    view = reader.view
    lines = [f"The robber is on {view.robber} ({what_lies_at(view.board, view.robber)})."] if view.robber else []
    lines += [reader.wording.text(line) for twist in twists_of(view.scenario) for line in twist.status(view)]
    return Section("On the board", [" ".join(lines)] if lines else [])


def special_rules(scenario: Scenario) -> Section:
    return Section("Special rules", [f"{twist.title}: {twist.explain()}" for twist in twists_of(scenario)])


def board_in_words(reader: Recipient) -> Section:
    """For readers who have no picture."""
    view, board = reader.view, reader.view.board
    rows: dict[str, list[str]] = {}
    for hex_ in board.grid.hexes:
        if hex_ not in board.sea:
            rows.setdefault(hex_[0], []).append(f"{hex_} {what_lies_at(board, hex_)}")
    lines = [f"Row {row}: {', '.join(hexes)}." for row, hexes in rows.items()]
    if board.harbours:
        harbours = [f"{edge} {harbour_name(board.harbours[edge])}" for edge in board.grid.in_order(board.harbours)]
        lines.append(f"Harbours: {', '.join(harbours)}.")
    for seat in view.seats:
        owned = {"cities": view.cities, "settlements": view.settlements, "roads": view.roads, "ships": view.ships}
        pieces = [f"{kind} {' '.join(board.grid.in_order(at[seat]))}" for kind, at in owned.items() if at[seat]]
        if pieces:
            lines.append(f"Pieces of {seat}: {'; '.join(pieces)}.")
    marks: dict[str, list[str]] = {}
    for twist in twists_of(view.scenario):
        for mark in twist.marks(view):
            marks.setdefault(str(mark.meaning), []).append(f"{mark.place} {mark.seat or ''} {mark.text}".strip())
    lines += [f"Marked as {meaning}: {', '.join(places)}." for meaning, places in marks.items()]
    return Section("The board in words (the rest is sea)", lines, text_only=True)
