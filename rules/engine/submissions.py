"""Several commands at once: all or nothing between reveals. Preview and undo."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Protocol, TypeVar

from rules.engine.moves import Move, play
from rules.frame.forms import Action
from rules.state.message import Message
from rules.state.refusal import Refusal
from rules.state.seats import Seat
from rules.state.state import State

MAX_COMMANDS = 100


class Step(Protocol):
    """A command that was carried out."""

    @property
    def action(self) -> Action: ...

    @property
    def reveals(self) -> bool: ...


AnyStep = TypeVar("AnyStep", bound=Step)


@dataclass(frozen=True)
class Progress(Generic[AnyStep]):
    """What became of each command of a submission."""

    applied: Sequence[AnyStep] = ()
    undone: Sequence[Action] = ()  # they were fine, but fell with the refused one
    refused: Action | None = None
    refusal: Refusal | None = None
    untried: Sequence[Action] = ()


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
        limit = Message("One submission holds at most {most} commands. Send fewer at once.", most=MAX_COMMANDS)
        raise Refusal("too_many_commands", limit)


def run_steps(
    actions: Sequence[Action], perform: Callable[[Action], AnyStep], is_won: Callable[[], bool], *, preview: bool
) -> Progress[AnyStep]:
    """Perform the actions in order, and say which stand. The caller holds the state, and takes the others back."""
    expect_few_enough(len(actions))
    steps: list[AnyStep] = []
    for at, action in enumerate(actions):
        if steps and action.type == "end" and is_won():
            continue  # the turn that won needs no ending
        try:
            step = perform(action)
        except Refusal as refusal:
            kept = max((count for count, done in enumerate(steps, 1) if done.reveals), default=0)
            return Progress(steps[:kept], [done.action for done in steps[kept:]], action, refusal, actions[at + 1 :])
        if preview and step.reveals:
            return Progress(steps, untried=actions[at:])
        steps.append(step)
    return Progress(steps)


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
    start = now = for_preview(state, seat) if preview else state

    def perform(action: Action) -> Move:
        nonlocal now
        move = step(for_preview(now, seat) if preview else now, seat, action)
        now = move.state
        return move

    progress = run_steps(actions, perform, lambda: now.winner is not None, preview=preview)
    unmoved = state if progress.refusal else start
    return Outcome(progress.applied[-1].state if progress.applied else unmoved, **vars(progress))


def for_preview(state: State, seat: Seat) -> State:
    """Without others' point cards. A win stops a preview, so `end` would tell whether the next seat holds any."""
    disguised = {
        other: cards if other == seat else tuple(sorted("knight" if card == "point" else card for card in cards))
        for other, cards in state.development.items()
    }
    return state if state.winner or disguised == state.development else replace(state, development=disguised)


class PastMove(Protocol):
    @property
    def seat(self) -> Seat | None: ...

    @property
    def final(self) -> bool: ...


def moves_to_undo(last_submission: Sequence[PastMove], seat: Seat) -> int:
    """How many moves `undo` takes back, given those of the game's latest submission that still stand."""
    if not last_submission or last_submission[-1].seat != seat:
        raise Refusal(
            "nothing_to_undo", Message("`undo` takes back your own last moves, and the last move was not yours.")
        )
    if last_submission[-1].final:
        reason = Message(
            "Your last move stands, because it showed something hidden, made or answered an offer, "
            "or closed your decision."
        )
        raise Refusal("cannot_undo", reason)
    finals = [count for count, move in enumerate(last_submission, 1) if move.final]
    return len(last_submission) - max(finals, default=0)
