"""Dealing a scenario's pool onto its map."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.board.board import GOLD, PRODUCING, RED_NUMBERS, SEA, UNDEALT, Board
from rules.board.places import Hex
from rules.frame.twist import twists_of
from rules.scenarios.setup_space import always_fit, how_many_fit, setup_settlements, setup_sites
from rules.state.chance import Chance
from rules.state.scenario import Scenario

MAX_TRIES = 1000
MAX_CELLS_TRIED = 60_000  # keeps a hopeless deal on a huge map short
FEWEST_DEALT_ISLANDS = 3

_STREAM = "deal"


class _Quality(NamedTuple):
    """What a good deal has, the most important first."""

    seats_fit: bool = False
    reds_apart: bool = False
    enough_islands: bool = False
    seats_always_fit: bool = False


def deal(scenario: Scenario, chance: Chance) -> Board:
    """Deal until the board is a good one. If none is, the last of the best stands."""
    board, best = scenario.drawn, _Quality()
    for _ in range(min(MAX_TRIES, MAX_CELLS_TRIED // len(board.terrain))):
        tried, quality = _one_deal(scenario, chance)
        if quality >= best:
            board, best = tried, quality
        if all(quality):
            break
    trades = _shuffled(scenario.pool.harbours, chance)
    dealt = dict(zip(scenario.undealt_harbours, trades, strict=False))
    return replace(board, harbours={**board.harbours, **dealt}, spare_harbours=tuple(trades[len(dealt) :]))


def _one_deal(scenario: Scenario, chance: Chance) -> tuple[Board, _Quality]:
    board = _with_terrain(scenario, chance)
    hexes = numberless_hexes(scenario, board)
    board = _with_numbers(board, hexes, scenario.pool.numbers, chance)
    if scenario.options.get("board") == "shuffled":
        for loose in _loose_hexes(scenario, board):
            board = _reshuffled(board, loose, chance)
            hexes += loose
    reds = [hex_ for hex_ in hexes if board.numbers.get(hex_) in RED_NUMBERS]
    reds_apart = not any(_is_hot(board, board.numbers, hex_) for hex_ in reds)
    if SEA not in scenario.pool.terrain:  # then every deal has the same coasts
        return board, _Quality(seats_fit=True, reds_apart=reds_apart, enough_islands=True, seats_always_fit=True)
    wanted, sites = setup_settlements(scenario), setup_sites(scenario, board)
    return board, _Quality(
        seats_fit=how_many_fit(wanted, sites, board.grid) == wanted,
        reds_apart=reds_apart,
        enough_islands=len(board.islands) >= FEWEST_DEALT_ISLANDS,
        seats_always_fit=always_fit(wanted, sites),
    )


def numberless_hexes(scenario: Scenario, board: Board) -> list[Hex]:
    """The hexes that wait for a number from the pool."""
    skipped = _unnumbered(scenario, board) | set(board.numbers)
    return [hex_ for hex_ in board.grid.hexes if board.terrain[hex_] in PRODUCING and hex_ not in skipped]


def _unnumbered(scenario: Scenario, board: Board) -> set[Hex]:
    return {hex_ for twist in twists_of(scenario) for hex_ in twist.unnumbered(board)}


def _shuffled(items: Sequence[str], chance: Chance) -> list[str]:
    """Items that are all alike need no chance, and so no secret."""
    return chance.shuffled(_STREAM, items) if len(set(items)) > 1 else list(items)


def _with_terrain(scenario: Scenario, chance: Chance) -> Board:
    drawn = scenario.drawn
    cells = [hex_ for hex_ in drawn.grid.hexes if drawn.terrain[hex_] == UNDEALT]
    pile = _shuffled(scenario.pool.terrain, chance)[: len(cells)] if cells else []
    dealt = {}
    for hex_ in cells:
        if hex_ in drawn.numbers:  # its number would be lost on a desert
            dealt[hex_] = pile.pop(next((at for at, terrain in enumerate(pile) if terrain in PRODUCING), 0))
    if dealt:
        pile = _shuffled(pile, chance)
    dealt |= dict(zip([hex_ for hex_ in cells if hex_ not in dealt], pile, strict=True))
    board = replace(drawn, terrain={**drawn.terrain, **dealt})
    blank = _unnumbered(scenario, board)
    kept = {hex_: n for hex_, n in drawn.numbers.items() if board.terrain[hex_] in PRODUCING and hex_ not in blank}
    return replace(board, numbers=kept)


def _with_numbers(board: Board, hexes: Sequence[Hex], pool: Sequence[int], chance: Chance) -> Board:
    """6s and 8s go down first, each on a hex where it may lie, which spares most second tries."""
    if not hexes:
        return board
    tokens = [int(token) for token in _shuffled([str(number) for number in pool], chance)[: len(hexes)]]
    free = _shuffled(hexes, chance)
    numbers = dict(board.numbers)
    for token in tokens:
        if token in RED_NUMBERS:
            hex_ = next((hex_ for hex_ in free if not _is_hot(board, numbers, hex_)), free[0])
            free.remove(hex_)
            numbers[hex_] = token
    numbers |= dict(zip(free, (token for token in tokens if token not in RED_NUMBERS), strict=False))
    return replace(board, numbers=numbers)


def _loose_hexes(scenario: Scenario, board: Board) -> list[list[Hex]]:
    """For each island, the hexes that the option `board = "shuffled"` mixes. Gold and deserts stay as drawn."""
    pinned = {hex_ for twist in twists_of(scenario) for hex_ in twist.pinned(board)}
    loose = {hex_ for hex_ in board.numbers if board.terrain[hex_] != GOLD} - pinned
    return [board.grid.in_order(island & loose) for island in board.islands]


def _reshuffled(board: Board, hexes: Sequence[Hex], chance: Chance) -> Board:
    terrain = dict(zip(hexes, _shuffled([board.terrain[hex_] for hex_ in hexes], chance), strict=True))
    others = {hex_: number for hex_, number in board.numbers.items() if hex_ not in terrain}
    cleared = replace(board, terrain={**board.terrain, **terrain}, numbers=others)
    return _with_numbers(cleared, hexes, [board.numbers[hex_] for hex_ in hexes], chance)


def _is_hot(board: Board, numbers: Mapping[Hex, int], hex_: Hex) -> bool:
    """Whether a 6 or 8 must keep off this hex."""
    return board.terrain[hex_] == GOLD or any(
        numbers.get(other) in RED_NUMBERS for other in board.grid.next_hexes[hex_]
    )
