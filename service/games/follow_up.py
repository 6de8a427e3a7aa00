"""What follows any change to a game, in the same transaction: orders, the end, clocks, mail, and the next alarm."""

from datetime import UTC, datetime, timedelta

from rules.actions.turns import AFTER_ROLL
from rules.engine.legal import awaited_seats
from service.base.database import nudge_after_commit
from service.base.runtime import Job, now
from service.games import notices
from service.games.announcements import Closed
from service.games.commands import Sitting
from service.games.match import Match
from service.games.models import Player, Status
from service.games.standing_orders import carry_out_orders
from service.games.start import start_if_ready
from service.games.timekeeping import set_clocks
from service.orders.forms import END_WHEN_ANSWERED

LOBBY_REMINDER_AFTER = timedelta(days=3)
LOBBY_CLOSES_AFTER = timedelta(days=30)


def follow_up(match: Match, actor: Sitting | None = None) -> None:
    """Bring everything up to date, and save. `actor` is the person whose submission it was, who knows of it."""
    game = match.game
    if game.status == Status.LOBBY:
        start_if_ready(match)
    orders_remain = game.status == Status.PLAYING and carry_out_orders(match)
    if game.status in (Status.PLAYING, Status.PAUSED):
        _end_if_over(match)
    notices.queue_mail(match, set_clocks(match), actor)
    game.due_at = now() if orders_remain else _next_alarm(match)
    if game.due_at and game.due_at <= now():
        nudge_after_commit(Job.GAMES)
    match.save()


def bot_to_move(match: Match) -> Player | None:
    """A bot that owes an answer to an offer, or else one that the game waits for."""
    state = match.state
    may_trade = not state.winner and state.task.kind == AFTER_ROLL
    offered = [seat for offer in state.offers for seat in offer.open_to] if may_trade else []
    players = map(match.player_at, [*offered, *awaited_seats(state)])
    return next((player for player in players if player.bot), None)


def close(match: Match, reason: str) -> None:
    """End a game with no winner."""
    match.announce(Closed(reason))
    match.game.status, match.game.finished_at = Status.ABANDONED, now()


def _end_if_over(match: Match) -> None:
    if match.state.winner:
        match.game.status, match.game.finished_at = Status.FINISHED, now()
    elif not any(player.seat in match.state.in_game for player in match.people):
        close(match, "no person has a seat any more")


def _next_alarm(match: Match) -> datetime | None:
    game = match.game
    if game.status == Status.LOBBY:
        reminder = game.created_at + LOBBY_REMINDER_AFTER
        return reminder if reminder > now() else game.created_at + LOBBY_CLOSES_AFTER
    if game.status != Status.PLAYING:
        return None
    if bot_to_move(match):
        return now()
    alarms = [player.clock.next_alarm for player in match.people]
    for player in match.people:
        if player.clock.due and (order := player.book.one_of(END_WHEN_ANSWERED)) and order.until:
            alarms.append(datetime.fromtimestamp(order.until, UTC))
    return min(filter(None, alarms), default=None)
