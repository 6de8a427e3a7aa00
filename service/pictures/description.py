"""The picture in words, for screen readers."""

from collections.abc import Iterator

from rules.board.board import ANY_HARBOUR
from rules.board.places import Place
from service.pictures.scene import Scene

_LONGEST_NAME = 60


def title_of(scene: Scene) -> str:
    view = scene.view
    return f"The board of {view.scenario.name}" + ("" if view.in_setup else f", turn {view.turn}")


def description_of(scene: Scene) -> str:
    return " ".join(f"{heading}: {', '.join(items)}." for heading, items in _lists(scene) if items)


def _lists(scene: Scene) -> Iterator[tuple[str, list[str]]]:
    view, board = scene.view, scene.view.board
    in_order = board.grid.in_order
    yield (
        "Land",
        [f"{hex_} {board.terrain[hex_]} {board.numbers.get(hex_, '')}".strip() for hex_ in in_order(board.land)],
    )
    yield "Face down", in_order(board.terrain.keys() - board.land - board.sea)
    yield "Harbours", [f"{edge} {_rate(board.harbours[edge])}" for edge in in_order(board.harbours)]
    yield "Robber", [view.robber] if view.robber else []
    kinds = {"settlements": view.settlements, "cities": view.cities, "roads": view.roads, "ships": view.ships}
    for seat in view.seats:
        who = f"{scene.names[seat][:_LONGEST_NAME]} ({seat})" if seat in scene.names else seat
        for kind, places in kinds.items():
            yield f"{kind.capitalize()} of {who}", in_order(places[seat])
    marked: dict[str, list[Place]] = {}
    for mark in scene.marks:
        marked.setdefault(str(mark.meaning), []).append(" ".join(filter(None, [mark.place, mark.seat, mark.text])))
    yield from marked.items()
    yield "Last moves", scene.changed
    yield "Suggested", [f"({letter}) {place}" for place, letter in scene.letters.items()]


def _rate(trade: str) -> str:
    return "3:1" if trade == ANY_HARBOUR else f"2:1 {trade}"
