"""The picture in words, for screen readers."""

from collections.abc import Iterator, Sequence

from rules.state.message import Listing, Message, Param, colour, in_context, sentences, verbatim
from rules.state.names import harbour_name, hex_label
from rules.state.seats import Seat
from service.base.scenario_texts import scenario_name
from service.pictures.scene import Scene

_LONGEST_NAME = 60


def title_of(scene: Scene) -> str:
    view, name = scene.view, scenario_name(scene.view.scenario)
    if view.in_setup:
        return scene.wording.text(Message("The board of {scenario}", scenario=name))
    return scene.wording.text(Message("The board of {scenario}, turn {turn}", scenario=name, turn=view.turn))


def description_of(scene: Scene) -> str:
    lists = [
        Message("{heading}: {items}.", heading=heading, items=Listing(items, "commas"))
        for heading, items in _lists(scene)
        if items
    ]
    return scene.wording.text(sentences(*lists))


def _lists(scene: Scene) -> Iterator[tuple[Message, Sequence[Param]]]:
    view, board = scene.view, scene.view.board
    in_order = board.grid.in_order
    land = [_in_a_row(hex_, hex_label(board.terrain[hex_], board.numbers.get(hex_))) for hex_ in in_order(board.land)]
    yield in_context("legend", "Land"), land
    yield in_context("legend", "Face down"), in_order(board.terrain.keys() - board.land - board.sea)
    harbours = [_in_a_row(edge, harbour_name(board.harbours[edge])) for edge in in_order(board.harbours)]
    yield in_context("legend", "Harbours"), harbours
    yield in_context("legend", "Robber"), [view.robber] if view.robber else []
    for seat in view.seats:
        who = _holder(scene, seat)
        yield Message("Settlements of {who}", who=who), in_order(view.settlements[seat])
        yield Message("Cities of {who}", who=who), in_order(view.cities[seat])
        yield Message("Roads of {who}", who=who), in_order(view.roads[seat])
        yield Message("Ships of {who}", who=who), in_order(view.ships[seat])
    marked: dict[Message, list[Param]] = {}
    for mark in scene.marks:
        marked.setdefault(mark.meaning, []).append(_in_a_row(mark.place, mark.seat and colour(mark.seat), mark.label))
    yield from marked.items()
    yield in_context("legend", "Last moves"), scene.changed
    yield in_context("legend", "Suggested"), [f"({letter}) {place}" for place, letter in scene.letters.items()]


def _holder(scene: Scene, seat: Seat) -> Message:
    if seat not in scene.names:
        return colour(seat)
    return Message("{name} ({colour})", name=scene.names[seat][:_LONGEST_NAME], colour=colour(seat))


def _in_a_row(*facts: Param | None) -> Message:
    return verbatim(Listing(filter(None, facts), "sentences"))
