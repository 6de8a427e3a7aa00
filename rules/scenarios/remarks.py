"""What a scenario file holds that will have no effect, or will spoil a twist. None of it stops a game."""

from collections.abc import Iterator

from rules.board.board import PRODUCING, UNDEALT
from rules.frame.options import Problem
from rules.frame.twist import twists_of
from rules.scenarios.dealing import numberless_hexes
from rules.state.refusal import counted
from rules.state.scenario import Scenario
from rules.state.seats import SEATS


def remarks_on(scenario: Scenario) -> list[Problem]:
    return [*_spare_land(scenario), *_unused(scenario), *_of_twists(scenario)]


def _of_twists(scenario: Scenario) -> Iterator[Problem]:
    for twist in twists_of(scenario):
        for message in twist.remarks(scenario):
            yield Problem(("twists", twist.name), message)


def _spare_land(scenario: Scenario) -> Iterator[Problem]:
    board, pool = scenario.drawn, scenario.pool
    cells = sum(terrain == UNDEALT for terrain in board.terrain.values())
    surely_idle = max(0, cells - sum(terrain in PRODUCING for terrain in pool.terrain))
    yield from spare_in_pool("terrain", len(pool.terrain) - cells)
    yield from spare_in_pool(
        "numbers", len(pool.numbers) - max(0, len(numberless_hexes(scenario, board)) - surely_idle)
    )


def spare_in_pool(key: str, count: int) -> Iterator[Problem]:
    if count > 0:
        message = f"The pool holds {counted(count, 'entry', 'entries')} more than the map can take."
        yield Problem(("pool", key), f"{message} Remove the spare, or chance will pick what is left out.")


def _unused(scenario: Scenario) -> Iterator[Problem]:
    board = scenario.drawn
    for twist in twists_of(scenario):
        for hex_ in board.grid.in_order(board.numbers.keys() & set(twist.unnumbered(board))):
            message = f"`{twist.name}` leaves this hex without a number, so its {board.numbers[hex_]} is not used."
            yield Problem(("map", hex_), f"{message} Remove the number.")
    for seat in SEATS[scenario.players[1] :]:
        if seat in scenario.prepared:
            yield Problem(
                ("seats", seat), f"No game of this scenario has a {seat} seat. Raise `players`, or remove it."
            )
