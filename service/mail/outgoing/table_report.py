"""The board in words."""

from collections import defaultdict
from collections.abc import Iterator

from rules import View
from rules.frame.twist import twists_of
from rules.state.message import Listing, Message, Param, colour, sentences, verbatim
from rules.state.names import harbour_name, hex_labels
from service.delivery.mail_types import Section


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
            marked[mark.meaning].append(_labelled(place, mark.label) if mark.text else place)
    for meaning, places in marked.items():
        yield Message("Marked as {meaning}: {places}.", meaning=meaning, places=Listing(places, "commas"))


def _label(view: View, hex_: str) -> Message:
    return hex_labels(view.board, hex_)[0]


def _labelled(place: Param, label: Param) -> Message:
    return Message("{place} {label}", place=place, label=label)
