"""The part of a review that is the same for every reader: the chances after each turn, and the luck of each roll."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from rules import State
from rules.actions.dice import Rolled
from rules.actions.turns import TurnBegan
from rules.bots.master import win_chances
from rules.bots.review.luck import Luck, luck_of_roll
from service.games.history.log import events_of
from service.games.history.steps import state_after
from service.games.loading import LoadedGame
from service.games.models import LogEntry
from service.games.review.findings import Chances, Findings

MOVES_AT_ONCE = 2000  # more than a game among people has


def surveyed_further(
    findings: Findings, loaded: LoadedGame, entries: Sequence[LogEntry], only_turns: Container[int] | None = None
) -> Findings:
    """`entries` is the mainline, so a move's number is its place there. `only_turns` leaves out the others' chances."""
    chances = list(findings.chances)
    luck = dict(findings.luck) or dict.fromkeys(loaded.state.seats, Luck())
    moves = range(findings.moves_surveyed, min(findings.moves_surveyed + MOVES_AT_ONCE, len(entries)))
    for move in moves:
        entry = entries[move]
        if any(stored["type"] == Rolled.type for stored in entry.events):
            of_roll = luck_of_roll(state_after(loaded, entries[move - 1]), events_of(entry.events, None))
            luck = {seat: luck[seat].plus(of_roll[seat]) for seat in luck}
        for turn in _turns_ended_by(entry, loaded):
            if turn > 0 and (only_turns is None or turn in only_turns):
                chances.append(_chances(turn, move, state_after(loaded, entry)))
    is_all = moves.stop == len(entries)
    return replace(findings, chances=tuple(chances), luck=luck, moves_surveyed=moves.stop, is_surveyed=is_all)


def _turns_ended_by(entry: LogEntry, loaded: LoadedGame) -> Iterator[int]:
    """Set-up is turn 0."""
    yield from (stored["turn"] - 1 for stored in entry.events if stored["type"] == TurnBegan.type)
    if entry.seq == loaded.game.head:
        yield loaded.state.turn


def _chances(turn: int, move: int, state: State) -> Chances:
    by_seat = win_chances(state)
    return Chances(turn, move, {seat: round(by_seat[seat], 4) for seat in state.seats})
