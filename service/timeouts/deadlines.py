"""Reminders and time-outs."""

from dataclasses import replace

from rules.engine.legal import open_decision
from service.base.runtime import now
from service.games.announcements import TimedOut
from service.games.bot_seats import play_out_decision
from service.games.match import Match
from service.games.models import LeftBy, Player
from service.games.notices import write_to
from service.games.seats import hand_to_bot
from service.games.timekeeping import excuse_own_mail_trouble, excuse_unsent_mail
from service.inbox.models import has_unread_reply, mailbox_is_read_through
from service.orders.forms import END_WHEN_ANSWERED
from service.timeouts.downtime import excuse_outages

STRIKES_TO_LOSE_THE_SEAT = 3


def is_overdue(player: Player) -> bool:
    return player.clock.deadline is not None and player.clock.deadline <= now()


def watch_clock(match: Match, player: Player) -> None:
    assert player.seat is not None
    if player.clock.due is None or player.clock.decision != open_decision(match.state, player.seat):
        return
    excuse_unsent_mail(player)
    excuse_outages(player)
    excuse_own_mail_trouble(player)
    clock = player.clock
    if clock.deadline and clock.deadline <= now():
        if mailbox_is_read_through(clock.deadline) and not has_unread_reply(match.game.id, stored_by=clock.deadline):
            time_out(match, player)
    elif clock.remind_at and clock.remind_at <= now():
        player.clock = clock.reminded()
        if not player.book.one_of(END_WHEN_ANSWERED):
            write_to(player, "reminder", decision=clock.decision)


def time_out(match: Match, player: Player) -> None:
    """A decision that others' discards interrupt is finished in a second go, but counts once."""
    assert player.seat is not None
    clock = player.clock
    if not clock.has_run_out:
        player.timeouts += 1
        player.strikes += not clock.has_acted
        match.announce(TimedOut(player.seat))
    player.clock = replace(clock, has_run_out=True, due=now(), remind_at=None)
    play_out_decision(match, player)
    if player.strikes >= STRIKES_TO_LOSE_THE_SEAT:
        hand_to_bot(match, player, LeftBy.TIMEOUTS)
        if match.people:
            write_to(
                player,
                "timeout",
                subject=f"A bot keeps your seat warm ({match.game.title})",
                paragraphs=[
                    f"Your time ran out {STRIKES_TO_LOSE_THE_SEAT} times in a row, so a bot now plays for you.",
                    "The seat is still yours, unless the host finds a substitute first.",
                ],
                replies=[("back", "to take your seat again")],
            )
