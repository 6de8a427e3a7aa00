"""The layer that seldom changes: sea, land, names, numbers and harbours."""

import math
from collections.abc import Iterator
from functools import lru_cache

from rules.board.board import PRODUCING, RED_NUMBERS, Board, pips
from rules.board.places import Hex
from service.pictures import palette
from service.pictures.geometry import Spot, spot_of
from service.pictures.harbours import harbour_stamps, signs_in
from service.pictures.landscape import CLOUD, SYMBOLS
from service.pictures.svg import Stamp, disc, line, path, placed, text

HEXAGON = "M0-60 52-30V30L0 60-52 30V-30Z"
TILE = "M0-54 46.8-27V27L0 54-46.8 27V-27Z"

_WATER = path(HEXAGON, palette.SEA, stroke=palette.SEA_LINE, stroke_width=2)
_SHALLOWS = line(HEXAGON, palette.SEA_LINE, 24)
_BEACH = path(HEXAGON, palette.SAND, stroke=palette.SAND, stroke_width=10)
_WAVES = line("M-22 8q5.5 6 11 0q5.5 6 11 0M2 22q5.5 6 11 0q5.5 6 11 0", palette.SEA_LINE, 2.5)
_NAME_SIZE = 21
_NAME_ON_LAND = Spot(0, -30)
_NAMES_AT_SEA = (
    Spot(0, -22),
    Spot(0, 24),
    Spot(0, -30),
    Spot(0, -38),
    Spot(-24, 0),
    Spot(24, 0),
    Spot(0, 0),
)  # best first
_ROOM_FOR_A_NAME = 33


def ground_stamps(board: Board, emphasis: float) -> Iterator[Stamp]:
    """An `emphasis` above 1 enlarges names and numbers, for a map that will be seen small."""
    spots = {hex_: spot_of(board.grid, hex_) for hex_ in board.grid.hexes}
    land = board.grid.in_order(board.land)
    yield from (Stamp(_WATER, at) for hex_, at in spots.items() if hex_ not in board.land)
    yield from (Stamp(_SHALLOWS, spots[hex_]) for hex_ in land)
    yield from (Stamp(_BEACH, spots[hex_]) for hex_ in land)
    for hex_, at in spots.items():
        if hex_ in board.sea:
            yield Stamp(_sea_face(board, hex_, emphasis), at)
        else:
            yield Stamp(_tile(hex_, board.terrain[hex_], board.numbers.get(hex_), emphasis), at)
    yield from harbour_stamps(board, emphasis)


def raised_name(board: Board, hex_: Hex, emphasis: float) -> Stamp:
    """The hex's name once more, on a rim of the hex's colour, to lay over what would hide it."""
    if hex_ in board.sea:
        fill, ink, at = palette.SEA, palette.SEA_INK, _name_spot_at_sea(board, hex_, emphasis)
    else:
        tones = palette.TERRAINS.get(board.terrain[hex_], palette.FACE_DOWN)
        fill, ink, at = tones.fill, tones.ink, _NAME_ON_LAND
    rim = text(hex_, _NAME_SIZE * emphasis, fill, *at, stroke=fill, stroke_width=5)
    return Stamp(rim + _name(hex_, ink, emphasis, at), spot_of(board.grid, hex_))


def _sea_face(board: Board, hex_: Hex, emphasis: float) -> str:
    waves = "" if signs_in(board, hex_) else _WAVES
    return waves + _name(hex_, palette.SEA_INK, emphasis, _name_spot_at_sea(board, hex_, emphasis))


def _name_spot_at_sea(board: Board, hex_: Hex, emphasis: float) -> Spot:
    signs = signs_in(board, hex_)

    def room(spot: Spot) -> float:
        return min([_ROOM_FOR_A_NAME * emphasis, *(math.dist(spot, sign) for sign in signs)])

    return max(_NAMES_AT_SEA, key=room)


@lru_cache(maxsize=2048)
def _name(hex_: Hex, colour: str, emphasis: float, at: Spot) -> str:
    return text(hex_, _NAME_SIZE * emphasis, colour, *at)


@lru_cache(maxsize=2048)
def _tile(hex_: Hex, terrain: str, number: int | None, emphasis: float) -> str:
    tones = palette.TERRAINS.get(terrain, palette.FACE_DOWN)
    tile = path(TILE, tones.fill, stroke=tones.fill, stroke_width=5)
    return tile + _face(terrain, number, emphasis) + _name(hex_, tones.ink, emphasis, _NAME_ON_LAND)


def _face(terrain: str, number: int | None, emphasis: float) -> str:
    if terrain not in SYMBOLS:
        return placed(CLOUD + text("?", 26, palette.FACE_DOWN.ink), y=8, scale=1.1)
    symbol = SYMBOLS[terrain]
    if terrain not in PRODUCING:
        return placed(symbol, y=8, scale=1.6)
    # The symbols give way as the numbers grow, or the pieces would be lost among them.
    pair = "".join(placed(symbol, x, -10, scale=0.86 / emphasis) for x in (-27, 27))
    return pair + placed(_token(number), y=15, scale=0.96 * emphasis**0.5)


def _token(number: int | None) -> str:
    if number is None:
        return disc(20, "none", stroke=palette.PAPER, stroke_width=3, stroke_dasharray="4 6.5")
    colour = palette.RED_NUMBER if number in RED_NUMBERS else palette.INK
    count = pips(number)
    dots = "".join(disc(2.3, colour, 6 * (index - (count - 1) / 2), 13.5) for index in range(count))
    return disc(24, palette.PAPER) + text(str(number), 33, colour, y=-4) + dots
