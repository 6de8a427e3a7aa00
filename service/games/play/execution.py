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
from service.games.models import Channel, Status
from service.games.play.commands import CommandContext, command_set

MAX_OFFERS_A_TURN = 10

_GOOD_AFTER_THE_DECISION = ("accept", "decline", "withdraw", "resign")


@dataclass(frozen=True)
class Applied:
    """A command that stands."""

    action: Action
    events: Sequence[Event] = ()  # as the player may see them
    note: str | None = None


@dataclass(frozen=True)
class Result:
    applied: Sequence[Applied] = ()
    undone: Sequence[Action] = ()
    refused: str | None = None
    refusal: Refusal | None = None
    untried: Sequence[Action] = ()
    to_confirm: str | None = None  # a command that waits for a second mail
    previewed: rules.View | None = field(default=None, repr=False)


def decision_of(table: Table, seat: Seat) -> str:
    """What a mail to this seat belongs to: its open decision, or else the turn that it is watching."""
    return open_decision(table, seat) or f"watch-{table.stage}"


def carry_out(context: CommandContext, actions: Sequence[Action], *, preview: bool = False) -> Result:
    """Run the actions, all or nothing between reveals. What stands is in the match, ready to be saved."""
    loaded, start = context.loaded, context.loaded.checkpoint
    touches_database = any(action.type in command_set().by_type for action in actions)
    savepoint = db.session.begin_nested() if touches_database else None
    result = _Attempt(context).run(actions, preview)
    if not (preview or result.refusal):
        if savepoint:
            savepoint.commit()
        return result

    loaded.checkpoint, context.to_confirm = start, None
    if savepoint:
        savepoint.rollback()
    if result.applied and not preview:
        # The same state and commands give the same chance, so this repeats exactly what stood.
        _Attempt(context).run([done.action for done in result.applied], preview=False)
    return replace(result, to_confirm=context.to_confirm)


class _Attempt:
    def __init__(self, context: CommandContext) -> None:
        self.context = context
        self.loaded = context.loaded
        self.seat = context.player.seat
        self.submission = self.loaded.last_seq
        self.done: list[Applied] = []
        self.is_late = bool(self.seat and context.decision not in (None, decision_of(self.loaded.state, self.seat)))

    def run(self, actions: Sequence[Action], preview: bool) -> Result:
        if self.seat is None:
            return self._run_without_a_seat(actions)
        outcome = rules.run(self.loaded.state, self.seat, actions, preview=preview, step=self._step)
        return Result(
            applied=self.done[: len(outcome.applied)],
            undone=outcome.undone,
            refused=outcome.refused.command if outcome.refused else None,
            refusal=outcome.refusal,
            untried=outcome.untried,
            to_confirm=self.context.to_confirm,
            previewed=rules.view_for(outcome.state, self.seat) if preview else None,
        )

    def _run_without_a_seat(self, actions: Sequence[Action]) -> Result:
        for at, action in enumerate(actions):
            command = command_set().by_type.get(action.type)
            try:
                if self.loaded.has_started and not self.context.player.seat and (command is None or command.needs_seat):
                    raise Refusal("no_seat", "You have no seat in this game.")
                if command is None or not command.in_lobby:
                    raise Refusal("not_started", "The game has not started. It starts when everyone has joined.")
                self.done.append(Applied(action, note=command.perform(self.context, *action.args)))
            except Refusal as refusal:
                return Result(undone=actions[:at], refused=action.command, refusal=refusal, untried=actions[at + 1 :])
        return Result(applied=self.done)

    def _step(self, state: State, seat: Seat, action: Action) -> Move:
        command = command_set().by_type.get(action.type)
        if self._must_be_confirmed(action, command.confirm_by_mail if command else action.type == "resign"):
            self.context.to_confirm = action.type
            self.done.append(Applied(action))
        elif command:
            if command.is_like_a_move:
                self._expect_moves_allowed(state, seat, action)
            self.done.append(Applied(action, note=command.perform(self.context, *action.args)))
        else:
            self._expect_moves_allowed(state, seat, action)
            move = play(state, seat, action)
            self.loaded.add_move(move, self.submission, self.context.channel)
            self.done.append(Applied(move.action, [rules.event_for(event, seat) for event in move.events]))
            return move
        return Move(seat, action, (), [], state, self.loaded.state)

    def _must_be_confirmed(self, action: Action, is_grave: bool) -> bool:
        by_mail = self.context.channel == Channel.MAIL and not self.loaded.game.is_over
        return is_grave and by_mail and self.context.confirmed != action.type

    def _expect_moves_allowed(self, state: State, seat: Seat, action: Action) -> None:
        status = self.loaded.game.status
        if status == Status.PAUSED:
            raise Refusal("game_paused", "The game is paused, so no move can be made.")
        if self.loaded.game.is_over:
            raise Refusal("game_over", "The game is over.")
        if self.context.player.bot and self.context.channel != Channel.BOT:
            raise Refusal("seat_left", "A bot plays this seat now. `back` takes it again.")
        if self.is_late and action.type not in _GOOD_AFTER_THE_DECISION:
            raise Refusal("decision_closed", "That answers an older mail, and the game has moved on since.")
        if action.type == "offer" and state.this_turn.offers_by.count(seat) >= MAX_OFFERS_A_TURN:
            raise Refusal("too_many_offers", f"A seat makes at most {MAX_OFFERS_A_TURN} offers in a turn.")
