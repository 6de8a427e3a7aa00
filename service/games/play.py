"""The one path that every command takes, whether a person, a bot, an order or a time-out gave it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import rules
from rules import Action, Event, Move, Refusal, State
from rules.engine.legal import open_decision
from rules.engine.moves import play
from rules.state.seats import Seat
from rules.state.table import Table
from service.base.database import db
from service.games.commands import Sitting, command_set
from service.games.models import Channel, Status

MAX_OFFERS_A_TURN = 10

_GOOD_AFTER_THE_DECISION = ("accept", "decline", "withdraw", "resign")


@dataclass(frozen=True)
class Done:
    """A command that stands."""

    action: Action
    events: Sequence[Event] = ()  # as the player may see them
    note: str | None = None


@dataclass(frozen=True)
class Result:
    applied: Sequence[Done] = ()
    undone: Sequence[Action] = ()
    refused: str | None = None
    refusal: Refusal | None = None
    untried: Sequence[Action] = ()
    to_confirm: str | None = None  # a command that waits for a second mail
    previewed: rules.View | None = field(default=None, repr=False)


def decision_of(table: Table, seat: Seat) -> str:
    """What a mail to this seat belongs to: its open decision, or else the turn that it is watching."""
    return open_decision(table, seat) or f"watch-{table.stage}"


def carry_out(sitting: Sitting, actions: Sequence[Action], *, preview: bool = False) -> Result:
    """Run the actions, all or nothing between reveals. What stands is in the match, ready to be saved."""
    match, start = sitting.match, sitting.match.point
    touches_database = any(action.type in command_set().by_type for action in actions)
    savepoint = db.session.begin_nested() if touches_database else None
    result = _Attempt(sitting).run(actions, preview)
    if not (preview or result.refusal):
        if savepoint:
            savepoint.commit()
        return result

    match.point, sitting.to_confirm = start, None
    if savepoint:
        savepoint.rollback()
    if result.applied and not preview:
        # The same state and commands give the same chance, so this repeats exactly what stood.
        _Attempt(sitting).run([done.action for done in result.applied], preview=False)
    return replace(result, to_confirm=sitting.to_confirm)


class _Attempt:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.match = sitting.match
        self.seat = sitting.player.seat
        self.submission = self.match.last_seq
        self.done: list[Done] = []
        self.is_late = bool(self.seat and sitting.decision not in (None, decision_of(self.match.state, self.seat)))

    def run(self, actions: Sequence[Action], preview: bool) -> Result:
        if self.seat is None:
            return self._run_without_a_seat(actions)
        outcome = rules.run(self.match.state, self.seat, actions, preview=preview, step=self._step)
        return Result(
            applied=self.done[: len(outcome.applied)],
            undone=outcome.undone,
            refused=outcome.refused.command if outcome.refused else None,
            refusal=outcome.refusal,
            untried=outcome.untried,
            to_confirm=self.sitting.to_confirm,
            previewed=rules.view_for(outcome.state, self.seat) if preview else None,
        )

    def _run_without_a_seat(self, actions: Sequence[Action]) -> Result:
        for at, action in enumerate(actions):
            command = command_set().by_type.get(action.type)
            try:
                if self.match.has_started and not self.sitting.player.seat and (command is None or command.needs_seat):
                    raise Refusal("no_seat", "You have no seat in this game.")
                if command is None or not command.in_lobby:
                    raise Refusal("not_started", "The game has not started. It starts when everyone has joined.")
                self.done.append(Done(action, note=command.perform(self.sitting, *action.args)))
            except Refusal as refusal:
                return Result(undone=actions[:at], refused=action.command, refusal=refusal, untried=actions[at + 1 :])
        return Result(applied=self.done)

    def _step(self, state: State, seat: Seat, action: Action) -> Move:
        command = command_set().by_type.get(action.type)
        if self._must_be_confirmed(action, command.confirm_by_mail if command else action.type == "resign"):
            self.sitting.to_confirm = action.type
            self.done.append(Done(action))
        elif command:
            if command.is_like_a_move:
                self._expect_moves_allowed(state, seat, action)
            self.done.append(Done(action, note=command.perform(self.sitting, *action.args)))
        else:
            self._expect_moves_allowed(state, seat, action)
            move = play(state, seat, action)
            self.match.add_move(move, self.submission, self.sitting.channel)
            self.done.append(Done(move.action, [rules.event_for(event, seat) for event in move.events]))
            return move
        return Move(seat, action, (), [], state, self.match.state)

    def _must_be_confirmed(self, action: Action, is_grave: bool) -> bool:
        by_mail = self.sitting.channel == Channel.MAIL and not self.match.game.is_over
        return is_grave and by_mail and self.sitting.confirmed != action.type

    def _expect_moves_allowed(self, state: State, seat: Seat, action: Action) -> None:
        status = self.match.game.status
        if status == Status.PAUSED:
            raise Refusal("game_paused", "The game is paused, so no move can be made.")
        if self.match.game.is_over:
            raise Refusal("game_over", "The game is over.")
        if self.sitting.player.bot and self.sitting.channel != Channel.BOT:
            raise Refusal("seat_left", "A bot plays this seat now. `back` takes it again.")
        if self.is_late and action.type not in _GOOD_AFTER_THE_DECISION:
            raise Refusal("decision_closed", "That answers an older mail, and the game has moved on since.")
        if action.type == "offer" and state.this_turn.offers_by.count(seat) >= MAX_OFFERS_A_TURN:
            raise Refusal("too_many_offers", f"A seat makes at most {MAX_OFFERS_A_TURN} offers in a turn.")
