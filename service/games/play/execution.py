"""The one path that every command takes, whether a person, a bot, an order or a time-out gave it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy.orm import SessionTransaction

import rules
from rules import Action, Event, Refusal, View
from rules.engine.hosting import decision_of, expect_within_offer_cap
from rules.engine.moves import play
from rules.engine.submissions import Progress, for_preview, run_steps
from rules.engine.verbs import TIMELESS
from rules.state.message import Message
from service.base.database import db
from service.games.command_set import SAY, Command, CommandContext, command_set
from service.games.loading import LoadedGame
from service.games.models import Channel, Status


@dataclass(frozen=True)
class Applied:
    """A command that was carried out."""

    action: Action
    events: Sequence[Event] = ()  # as the player may see them
    note: Message | None = None
    reveals: bool = False
    waits_for_confirmation: bool = False  # by a second mail, so it has done nothing yet
    failure: Refusal | None = None  # of talk that may fail alone


@dataclass(frozen=True)
class Result(Progress[Applied]):
    previewed: View | None = field(default=None, repr=False)
    unsaid: Sequence[tuple[Action, Refusal]] = ()  # talk that was refused alone

    @property
    def to_confirm(self) -> str | None:
        return next((each.action.type for each in reversed(self.applied) if each.waits_for_confirmation), None)


def carry_out(context: CommandContext, actions: Sequence[Action], *, preview: bool = False) -> Result:
    """Run the actions, all or nothing between reveals. What stands is in the loaded game, ready to be saved."""
    loaded, seat = context.loaded, context.player.seat
    execution = _Execution(context, preview)
    progress = run_steps(actions, execution.perform, execution.is_won, preview=preview)
    if progress.refusal:
        execution.savepoint.roll_back()
    previewed = loaded.view(context.player) if preview and seat else None
    if preview:
        execution.savepoint.roll_back()
    execution.savepoint.keep()
    unsaid = [(done.action, done.failure) for done in progress.applied if done.failure]
    progress = replace(progress, applied=[done for done in progress.applied if not done.failure])
    return Result(**vars(progress), previewed=previewed, unsaid=unsaid)


class _Savepoint:
    """What a refusal goes back to, in the loaded game and in the database alike."""

    def __init__(self, loaded: LoadedGame) -> None:
        self._loaded = loaded
        self._checkpoint = loaded.checkpoint
        self._rows: SessionTransaction | None = None

    def cover_rows(self) -> None:
        """A move changes no row until the game is saved, so only other commands pay for this."""
        self._rows = self._rows or db.session.begin_nested()

    def keep(self) -> None:
        if self._rows:
            self._rows.commit()
        self._checkpoint, self._rows = self._loaded.checkpoint, None

    def roll_back(self) -> None:
        if self._rows:
            self._rows.rollback()
        self._loaded.checkpoint, self._rows = self._checkpoint, None


class _Execution:
    def __init__(self, context: CommandContext, preview: bool) -> None:
        self.context, self.loaded, self.preview = context, context.loaded, preview
        self.savepoint = _Savepoint(self.loaded)
        self.submission = self.loaded.last_seq
        self.seat = context.player.seat
        self.is_late = bool(self.seat and context.decision not in (None, decision_of(self.loaded.state, self.seat)))

    def is_won(self) -> bool:
        return self.loaded.has_started and self.loaded.state.winner is not None

    def perform(self, action: Action) -> Applied:
        command = command_set().by_type.get(action.type)
        if self.seat is None:
            self._expect_open_without_a_seat(command)
        if self._waits_for_confirmation(action):
            return Applied(action, waits_for_confirmation=True)
        if command_set().is_like_a_move(action):
            self._expect_moves_allowed(action)
        if command is None:
            return self._move(action)
        self.savepoint.cover_rows()
        try:
            return Applied(action, note=command.run(self.context, *action.args))
        except Refusal as refusal:
            if action.form == SAY and self.context.talk_may_fail:
                return Applied(action, failure=refusal)
            raise

    def _move(self, action: Action) -> Applied:
        seat, state = self.seat, self.loaded.state
        assert seat is not None
        expect_within_offer_cap(state, seat, action)
        move = play(for_preview(state, seat) if self.preview else state, seat, action)
        if self.preview and move.reveals:
            return Applied(action, reveals=True)  # the preview ends before it
        self.loaded.add_move(move, self.submission, self.context.channel)
        if move.reveals:
            self.savepoint.keep()
        return Applied(move.action, [rules.event_for(event, seat) for event in move.events], reveals=move.reveals)

    def _expect_open_without_a_seat(self, command: Command | None) -> None:
        if self.loaded.has_started and not self.context.player.seat and (command is None or command.needs_seat):
            raise Refusal("no_seat", Message("You have no seat in this game."))
        if command is None or not command.in_lobby:
            raise Refusal("not_started", Message("The game has not started. It starts when everyone has joined."))

    def _waits_for_confirmation(self, action: Action) -> bool:
        by_mail = self.context.channel == Channel.MAIL and not self.loaded.game.is_over
        return by_mail and command_set().must_confirm_by_mail(action) and self.context.confirmed != action.type

    def _expect_moves_allowed(self, action: Action) -> None:
        if self.loaded.game.status == Status.PAUSED:
            raise Refusal("game_paused", Message("The game is paused, so no move can be made."))
        self.loaded.expect_not_over()
        if self.context.player.bot and self.context.channel != Channel.BOT:
            raise Refusal("seat_left", Message("A bot plays this seat now. `back` takes it again."))
        if self.is_late and action.type not in TIMELESS:
            raise Refusal("decision_closed", Message("That answers an older mail, and the game has moved on since."))
