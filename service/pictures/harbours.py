"""Harbours: a sign afloat off the coast, with a pier to each of the two corners that it serves."""

from collections.abc import Iterator
from functools import cache, lru_cache

from rules.board.board import Board
from rules.board.places import Edge, Hex
from service.pictures.geometry import Box, Spot, spot_of
from service.pictures.landscape import SYMBOLS
from service.pictures.palette import INK, PAPER, TERRAINS, TIMBER
from service.pictures.svg import Stamp, disc, line, placed, text

_OFFSHORE = 36
_OFFSHORE_IF_SHARED = 27
_SIZE_IF_SHARED = 0.8
_SIGN_EXTENT = Box.centred(60, 60)


def harbour_stamps(board: Board, emphasis: float) -> Iterator[Stamp]:
    for edge in sorted(board.harbours):
        afloat = raised_sign(board, edge, emphasis)
        at = afloat.at
        ends = tuple(spot_of(board.grid, corner).moved(-at.x, -at.y) for corner in board.grid.ends[edge])
        yield Stamp(_piers(ends), at, Box.around([Spot(0, 0), *ends]).grown(8))
        yield afloat


@lru_cache(maxsize=256)
def _piers(ends: tuple[Spot, ...]) -> str:
    piers = line("".join(f"M0 0L{end.x:.1f} {end.y:.1f}" for end in ends), TIMBER, 5)
    return piers + "".join(disc(5.5, PAPER, *end, stroke=TIMBER, stroke_width=3) for end in ends)


def raised_sign(board: Board, edge: Edge, emphasis: float) -> Stamp:
    """The sign alone, to lay over what would hide it."""
    size = _SIZE_IF_SHARED if _shares_its_water(board, edge) else min(emphasis, 1.15)
    return Stamp(placed(sign(board.harbours[edge]), scale=size), _sign_spot(board, edge), _SIGN_EXTENT)


@cache
def sign(trade: str) -> str:
    if trade not in SYMBOLS:
        return disc(21, PAPER, stroke=TIMBER, stroke_width=2.5) + text("3:1", 22, INK)
    tones = TERRAINS[trade]
    board = disc(23, tones.fill, stroke=PAPER, stroke_width=2.5)
    return board + placed(SYMBOLS[trade], y=-9, scale=0.72) + text("2:1", 18, tones.ink, y=10)


def signs_in(board: Board, hex_: Hex) -> list[Spot]:
    """Where harbours' signs float in a hex, measured from its middle."""
    edges = sorted(board.grid.edges_of[hex_].intersection(board.harbours))
    if not edges or hex_ in board.land:
        return []
    middle = spot_of(board.grid, hex_)
    return [_sign_spot(board, edge).moved(-middle.x, -middle.y) for edge in edges]


def _sign_spot(board: Board, edge: Edge) -> Spot:
    grid = board.grid
    shore = max(grid.hexes_at[edge], key=board.land.__contains__)
    offshore = _OFFSHORE_IF_SHARED if _shares_its_water(board, edge) else _OFFSHORE
    return spot_of(grid, edge).towards(spot_of(grid, shore), -offshore)


def _shares_its_water(board: Board, edge: Edge) -> bool:
    waters = [hex_ for hex_ in board.grid.hexes_at[edge] if hex_ not in board.land]
    return any(len(board.grid.edges_of[hex_].intersection(board.harbours)) > 1 for hex_ in waters)
