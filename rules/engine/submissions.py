"""Several commands at once: all or nothing between reveals. Preview and undo."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from rules.engine.moves import Move, play
from rules.frame.forms import Action
from rules.state.refusal import Refusal
from rules.state.seats import Seat
from rules.state.state import State

MAX_COMMANDS = 100


@dataclass(frozen=True)
class Outcome:
    state: State
    applied: Sequence[Move]
    undone: Sequence[Action] = ()  # they were fine, but fell with the refused one
    refused: Action | None = None
    refusal: Refusal | None = None
    untried: Sequence[Action] = ()


def expect_few_enough(count: int) -> None:
    if count > MAX_COMMANDS:
        raise Refusal("too_many_commands", f"One submission holds at most {MAX_COMMANDS} commands. Send fewer at once.")


def run(
    state: State,
    seat: Seat,
    actions: Sequence[Action],
    *,
    preview: bool = False,
    step: Callable[[State, Seat, Action], Move] = play,
) -> Outcome:
    """Carry out the actions in order. On a refusal, all after the last reveal is taken back.

    A preview stops before the first reveal, and its states are only for showing to the seat.
    `step` lets a caller mix in commands that are not moves.
    """
    expect_few_enough(len(actions))
    moves: list[Move] = []
    now = _without_foreign_points(state, seat) if preview and not state.winner else state
    for at, action in enumerate(actions):
        if moves and now.winner and action.type == "end":
            continue  # the turn that won needs no ending
        try:
            move = step(now, seat, action)
        except Refusal as refusal:
            kept = max((count for count, done in enumerate(moves, 1) if done.reveals), default=0)
            undone = [done.action for done in moves[kept:]]
            return Outcome(
                moves[kept - 1].state if kept else state, moves[:kept], undone, action, refusal, actions[at + 1 :]
            )
        if preview and move.reveals:
            return Outcome(now, moves, untried=actions[at:])
        moves.append(move)
        now = move.state
    return Outcome(now, moves)


def _without_foreign_points(state: State, seat: Seat) -> State:
    """A win stops a preview, so previewing `end` would otherwise tell whether the next seat holds point cards."""
    disguised = {
        other: cards if other == seat else tuple(sorted("knight" if card == "point" else card for card in cards))
        for other, cards in state.development.items()
    }
    return state if disguised == state.development else replace(state, development=disguised)


class PastMove(Protocol):
    @property
    def seat(self) -> Seat | None: ...

    @property
    def final(self) -> bool: ...


def moves_to_undo(last_submission: Sequence[PastMove], seat: Seat) -> int:
    """How many moves `undo` takes back, given the standing moves of the game's latest submission."""
    if not last_submission or last_submission[-1].seat != seat:
        raise Refusal("nothing_to_undo", "`undo` takes back your own last moves, and the last move was not yours.")
    if last_submission[-1].final:
        reason = "it showed something hidden, made or answered an offer, or closed your decision"
        raise Refusal("cannot_undo", f"Your last move stands, because {reason}.")
    finals = [count for count, move in enumerate(last_submission, 1) if move.final]
    return len(last_submission) - max(finals, default=0)
