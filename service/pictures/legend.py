"""The strip below the board: who plays which pieces, what the marks mean, and how places are named."""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rules.board.places import CORNER_HOURS, HOURS
from rules.frame.twist import Mark
from rules.state.message import Message, colour, in_context
from rules.state.seats import Seat
from service.pictures import palette, pieces
from service.pictures.geometry import X_STEP, Y_STEP, Box, Spot
from service.pictures.ground import HEXAGON
from service.pictures.landscape import CLOUD, SYMBOLS
from service.pictures.lettering import fitted
from service.pictures.overlay import GHOST_SHIP, GLOW, letter_disc
from service.pictures.scene import Scene
from service.pictures.svg import Stamp, disc, measured_text, path, placed, text
from service.pictures.symbols import symbol_art

# The legend is laid out at this width, then scaled to the board's. So it is as legible under any map.
_WIDTH = 1000
_MARGIN = 26
_ROOM = 720  # left of the clock
_ROW = 52
_ICON = 48
_ICON_EXTENT = Box.centred(64, 64)
_GAP = 16
_NAME_SIZE = 30
_KEY_SIZE = 24
_CLOCK = Spot(872, 98)
_LEAST_HEIGHT = 220


class Entry(NamedTuple):
    icon: str
    label: str
    label_extent: Box
    width: float


class Legend(NamedTuple):
    box: Box
    stamps: list[Stamp]


def legend_below(board: Box, scene: Scene) -> Legend:
    rows = [
        *_rows([_player(scene, seat) for seat in _seats_shown(scene)]),
        *_rows([_entry(icon, scene.wording.text(meaning)) for icon, meaning in _key(scene)]),
    ]
    height = max(_LEAST_HEIGHT, len(rows) * _ROW + _MARGIN)
    scale = board.width / _WIDTH

    def stamp(art: str, at: Spot, extent: Box) -> Stamp:
        spot = Spot(board.left + at.x * scale, board.bottom + at.y * scale)
        return Stamp(placed(art, scale=scale), spot, Box(*(side * scale for side in extent)))

    stamps = [stamp(_clock(scene), _CLOCK, Box(-120, -100, 240, 220))]
    for index, row in enumerate(rows):
        at = Spot(_MARGIN + _ICON / 2, height / 2 + (index - (len(rows) - 1) / 2) * _ROW)
        for entry in row:
            stamps += [stamp(entry.icon, at, _ICON_EXTENT), stamp(entry.label, at, entry.label_extent)]
            at = at.moved(entry.width + _GAP, 0)
    return Legend(Box(board.left, board.bottom, board.width, math.ceil(height * scale)), stamps)


def _rows(entries: list[Entry]) -> list[list[Entry]]:
    rows: list[list[Entry]] = []
    for entry in entries:
        if not rows or sum(each.width + _GAP for each in rows[-1]) + entry.width > _ROOM:
            rows.append([])
        rows[-1].append(entry)
    return rows


def _entry(icon: str, words: str, size: float = _KEY_SIZE, ink: str = palette.FADED_INK) -> Entry:
    shown, width = fitted(words, size, _ROOM - _ICON)
    start = Spot(_ICON / 2 + 2, 0)
    extent = Box(start.x, -0.6 * size, width, 1.2 * size).grown(0.15 * size)  # with room for accents
    return Entry(icon, measured_text(shown, width, size, ink, start, "start"), extent, _ICON + width)


def _seats_shown(scene: Scene) -> list[Seat]:
    """In a picture of a bare scenario, a seat with nothing on the board needs no line."""
    view = scene.view
    if scene.names or view.you:
        return list(view.seats)
    marked = {mark.seat for mark in scene.marks}
    return [
        seat for seat in view.seats if view.buildings(seat) or view.roads[seat] | view.ships[seat] or seat in marked
    ]


def _player(scene: Scene, seat: Seat) -> Entry:
    name, _ = fitted(scene.wording.text(scene.names.get(seat, "")), _NAME_SIZE, 220)
    if not any(character.isalnum() for character in name):
        name = scene.wording.text(colour(seat))
    if seat == scene.view.you:
        name = scene.wording.text(Message("{name} (you)", name=name))
    return _entry(placed(pieces.settlement(seat), y=2, scale=1.1), name, _NAME_SIZE, palette.INK)


def _key(scene: Scene) -> Iterator[tuple[str, Message]]:
    """Each icon, with what it means."""
    terrains = set(scene.view.board.terrain.values())
    if scene.letters:
        yield letter_disc(min(scene.letters.values())[0]), in_context("legend", "suggested")
    if scene.changed:
        yield placed(GLOW, scale=0.62), in_context("legend", "last moves")
    if scene.vacated:
        yield placed(GHOST_SHIP, y=3, scale=0.9), in_context("legend", "a ship left")
    if scene.view.robber:
        yield placed(pieces.ROBBER, scale=0.72), in_context("legend", "robber")
    if "gold" in terrains:
        yield (
            disc(19, palette.TERRAINS["gold"].fill) + placed(SYMBOLS["gold"], scale=0.85),
            in_context("legend", "gold"),
        )
    if terrains - {*SYMBOLS, "sea"}:
        yield placed(CLOUD, scale=0.6), in_context("legend", "face down")
    samples: dict[tuple[str, str], Mark] = {}
    for mark in scene.marks:
        samples.setdefault((mark.symbol, str(mark.meaning)), mark)
    for mark in samples.values():
        # A label beside the symbol would not fit in a row; one on it does.
        sample = mark if mark.symbol in ("waypoint", "tower", "anchor") else mark._replace(text="")
        yield placed(symbol_art(sample), y=3, scale=0.7 if mark.symbol == "raider" else 0.8), mark.meaning


def _clock(scene: Scene) -> str:
    # Translators: below a small clock face, in 28 letters at most.
    words = scene.wording.text(in_context("legend", "corners even, edges odd"))
    caption, width = fitted(words, 20, _WIDTH - _ROOM)
    return _clock_face() + measured_text(caption, width, 20, palette.FADED_INK, Spot(0, 101))


@cache
def _clock_face() -> str:
    face = placed(path(HEXAGON, palette.SAND, stroke=palette.TIMBER, stroke_width=3), scale=0.9)
    hours = []
    for hour, step in HOURS.items():
        at = Spot(X_STEP * step.x * 0.9, Y_STEP * step.y * 0.9)
        if hour in CORNER_HOURS:
            hours += [disc(5, palette.INK, *at), text(str(hour), 24, palette.INK, *at.towards(Spot(0, 0), -22))]
        else:
            hours.append(text(str(hour), 21, palette.TIMBER, *at.towards(Spot(0, 0), 15)))
    return face + "".join(hours)
