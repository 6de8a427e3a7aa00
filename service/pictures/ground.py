"""The layer that seldom changes: sea, land, names, numbers and harbours.

A tile, its number and its name are stamps of their own, so that every deal is made of the same few.
"""

import math
from collections.abc import Iterator
from functools import lru_cache

from rules.board.board import PRODUCING, RED_NUMBERS, SEA, Board, pips
from rules.board.places import Hex
from service.pictures import palette
from service.pictures.geometry import Box, Spot, spot_of
from service.pictures.harbours import harbour_stamps, signs_in
from service.pictures.landscape import CLOUD, SYMBOLS
from service.pictures.svg import Stamp, disc, line, path, placed, text

HEXAGON = "M0-60 52-30V30L0 60-52 30V-30Z"
TILE = "M0-54 46.8-27V27L0 54-46.8 27V-27Z"

_WATER = path(HEXAGON, palette.SEA, stroke=palette.SEA_LINE, stroke_width=2)
_SHALLOWS = line(HEXAGON, palette.SEA_LINE, 24)
_BEACH = path(HEXAGON, palette.SAND, stroke=palette.SAND, stroke_width=10)
_WAVES = line("M-22 8q5.5 6 11 0q5.5 6 11 0M2 22q5.5 6 11 0q5.5 6 11 0", palette.SEA_LINE, 2.5)
_SEA_TONES = palette.Tones(palette.SEA, palette.SEA_INK)
_HEX_EXTENT = Box.centred(108, 124)
_SHORE_EXTENT = _HEX_EXTENT.grown(11)
_WAVES_EXTENT = Box(-25, 5, 52, 24)
_TOKEN_EXTENT = Box(-28, -13, 56, 56)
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


def coast_stamps(board: Board) -> Iterator[Stamp]:
    """Water and bare sand, which all deals of a map share."""
    grid = board.grid
    land = [spot_of(grid, hex_) for hex_ in grid.hexes if hex_ in board.land]
    yield from (Stamp(_WATER, spot_of(grid, hex_), _HEX_EXTENT) for hex_ in grid.hexes if hex_ not in board.land)
    yield from (Stamp(_SHALLOWS, at, _SHORE_EXTENT) for at in land)
    yield from (Stamp(_BEACH, at, _SHORE_EXTENT) for at in land)


def face_stamps(board: Board, emphasis: float) -> Iterator[Stamp]:
    """What lies on the coast. An `emphasis` above 1 enlarges names and numbers, for a map that will be seen small."""
    for hex_ in board.grid.hexes:
        at = spot_of(board.grid, hex_)
        if hex_ not in board.sea:
            yield from _land_face(board, hex_, at, emphasis)
        elif not signs_in(board, hex_):
            yield Stamp(_WAVES, at, _WAVES_EXTENT)
        yield _name(board, hex_, emphasis)
    yield from harbour_stamps(board, emphasis)


def raised_name(board: Board, hex_: Hex, emphasis: float) -> tuple[Stamp, Stamp]:
    """A rim of the hex's colour and the hex's name once more, to lay over what would hide it."""
    fill, at = _tones(board.terrain[hex_]).fill, _name_spot(board, hex_, emphasis)
    name = _name(board, hex_, emphasis)
    return name._replace(art=_rim(hex_, fill, emphasis, at)), name


def _land_face(board: Board, hex_: Hex, at: Spot, emphasis: float) -> Iterator[Stamp]:
    yield Stamp(_tile(board.terrain[hex_], emphasis), at, _HEX_EXTENT)
    if board.terrain[hex_] in PRODUCING and board.terrain[hex_] in SYMBOLS:
        yield Stamp(_placed_token(board.numbers.get(hex_), emphasis), at, _TOKEN_EXTENT)


def _tones(terrain: str) -> palette.Tones:
    return _SEA_TONES if terrain == SEA else palette.TERRAINS.get(terrain, palette.FACE_DOWN)


def _name(board: Board, hex_: Hex, emphasis: float) -> Stamp:
    art, extent = _lettering(hex_, _tones(board.terrain[hex_]).ink, emphasis, _name_spot(board, hex_, emphasis))
    return Stamp(art, spot_of(board.grid, hex_), extent)


def _name_spot(board: Board, hex_: Hex, emphasis: float) -> Spot:
    if hex_ not in board.sea:
        return _NAME_ON_LAND
    signs = signs_in(board, hex_)

    def room(spot: Spot) -> float:
        return min([_ROOM_FOR_A_NAME * emphasis, *(math.dist(spot, sign) for sign in signs)])

    return max(_NAMES_AT_SEA, key=room) if signs else _NAMES_AT_SEA[0]


@lru_cache(maxsize=2048)
def _lettering(hex_: Hex, colour: str, emphasis: float, at: Spot) -> tuple[str, Box]:
    """The art of a name, and an extent that holds its rim too."""
    size = _NAME_SIZE * emphasis
    return text(hex_, size, colour, *at), Box.centred(size * (0.6 * len(hex_) + 0.7), size * 1.5).moved(*at)


@lru_cache(maxsize=2048)
def _rim(hex_: Hex, colour: str, emphasis: float, at: Spot) -> str:
    return text(hex_, _NAME_SIZE * emphasis, colour, *at, stroke=colour, stroke_width=5)


@lru_cache(maxsize=256)
def _tile(terrain: str, emphasis: float) -> str:
    fill = _tones(terrain).fill
    return path(TILE, fill, stroke=fill, stroke_width=5) + _landscape(terrain, emphasis)


def _landscape(terrain: str, emphasis: float) -> str:
    if terrain not in SYMBOLS:
        return placed(CLOUD + text("?", 26, palette.FACE_DOWN.ink), y=8, scale=1.1)
    symbol = SYMBOLS[terrain]
    if terrain not in PRODUCING:
        return placed(symbol, y=8, scale=1.6)
    # The symbols give way as the numbers grow, or the pieces would be lost among them.
    return "".join(placed(symbol, x, -10, scale=0.86 / emphasis) for x in (-27, 27))


@lru_cache(maxsize=256)
def _placed_token(number: int | None, emphasis: float) -> str:
    return placed(_token(number), y=15, scale=0.96 * emphasis**0.5)


def _token(number: int | None) -> str:
    if number is None:
        return disc(20, "none", stroke=palette.PAPER, stroke_width=3, stroke_dasharray="4 6.5")
    colour = palette.RED_NUMBER if number in RED_NUMBERS else palette.INK
    count = pips(number)
    dots = "".join(disc(2.3, colour, 6 * (index - (count - 1) / 2), 13.5) for index in range(count))
    return disc(24, palette.PAPER) + text(str(number), 33, colour, y=-4) + dots
