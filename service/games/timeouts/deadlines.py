"""Reminders and time-outs."""

from dataclasses import replace

from rules.engine.legal import open_decision
from rules.state.message import Message
from service.base.runtime import now
from service.delivery.inbox import has_unread_reply, mailbox_is_read_through
from service.delivery.mail_types import Note, QuickReply, Reminder
from service.games.events import TimedOut
from service.games.loading import LoadedGame
from service.games.models import LeftBy, Player
from service.games.orders.forms import END_WHEN_ANSWERED
from service.games.play.bot_moves import play_out_decision
from service.games.play.clock_updates import excuse_outages, excuse_own_mail_trouble, excuse_unsent_mail
from service.games.play.notifications import write_to
from service.games.play.seats import hand_to_bot
from service.games.strikes import MOST_STRIKES, has_struck_out, is_waited_for


def watch_clock(loaded: LoadedGame, player: Player) -> None:
    assert player.seat is not None
    if player.clock.due is None or player.clock.decision != open_decision(loaded.state, player.seat):
        return
    excuse_unsent_mail(player)
    excuse_outages(player)
    excuse_own_mail_trouble(player)
    clock = player.clock
    if clock.deadline and clock.deadline <= now():
        game_id = loaded.game.id
        if mailbox_is_read_through(clock.deadline, game_id) and not has_unread_reply(game_id, clock.deadline):
            player.clock = clock.with_missed(0 if clock.has_run_out else 1)  # not if a moderator ends the wait
            time_out(loaded, player)
    elif clock.remind_at and clock.remind_at <= now():
        player.clock = clock.reminded()
        if not player.book.one_of(END_WHEN_ANSWERED):
            write_to(player, Reminder(clock.decision))


def time_out(loaded: LoadedGame, player: Player) -> None:
    """A decision that others' discards interrupt is finished in a second go, but counts once."""
    assert player.seat is not None
    clock, is_new = player.clock, not player.clock.has_run_out
    if is_new:
        player.timeouts += 1
        player.strikes += not clock.has_acted
        loaded.announce(TimedOut(player.seat))
    player.clock = replace(clock, has_run_out=True, due=now(), remind_at=None)
    play_out_decision(loaded, player)
    if is_waited_for(loaded, player):
        if is_new:
            write_to(player, _game_waits(loaded))
    elif has_struck_out(player):
        hand_to_bot(loaded, player, LeftBy.TIMEOUTS)
        if loaded.people:
            write_to(player, _seat_lost(loaded))


def _seat_lost(loaded: LoadedGame) -> Note:
    return Note(
        "timeout",
        Message("A bot keeps your seat warm ({game})", game=loaded.game.title),
        (
            Message("Your time ran out {times} times in a row, so a bot now plays for you.", times=MOST_STRIKES),
            Message("The seat is still yours, unless a substitute takes it first."),
        ),
        (QuickReply("back", Message("to take your seat again")),),
    )


def _game_waits(loaded: LoadedGame) -> Note:
    return Note(
        "timeout",
        Message("Your game will wait for you ({game})", game=loaded.game.title),
        (
            Message("Your time ran out {times} times in a row, so we have stopped your clock.", times=MOST_STRIKES),
            Message("The bots will wait for as long as you like, and we send no more mail until you write or move."),
        ),
        (QuickReply("back", Message("to see the board and play on")),),
    )
