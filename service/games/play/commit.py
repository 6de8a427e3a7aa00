"""What follows any change to a game, in the same transaction: orders, the end, clocks, mail, and the next alarm."""

from datetime import UTC, datetime, timedelta

from rules.actions.turns import AFTER_ROLL
from rules.engine.legal import awaited_seats
from service.base.database import nudge_after_commit
from service.base.runtime import Job, now
from service.games.events import Closed
from service.games.loading import LoadedGame
from service.games.models import Player, Status
from service.games.orders.forms import END_WHEN_ANSWERED
from service.games.play import notifications
from service.games.play.clock_updates import set_clocks
from service.games.play.commands import CommandContext
from service.games.play.order_moves import carry_out_orders
from service.games.play.start import start_if_ready

LOBBY_REMINDER_AFTER = timedelta(days=3)
LOBBY_CLOSES_AFTER = timedelta(days=30)


def commit_game(loaded: LoadedGame, actor: CommandContext | None = None) -> None:
    """Bring everything up to date, and save. `actor` is the person whose submission it was, who knows of it."""
    game = loaded.game
    if game.status == Status.LOBBY:
        start_if_ready(loaded)
    orders_remain = game.status == Status.PLAYING and carry_out_orders(loaded)
    if game.status in (Status.PLAYING, Status.PAUSED):
        _end_if_over(loaded)
    notifications.notify(loaded, set_clocks(loaded), actor)
    game.due_at = now() if orders_remain else _next_alarm(loaded)
    if game.due_at and game.due_at <= now():
        nudge_after_commit(Job.GAMES)
    loaded.save()


def bot_to_move(loaded: LoadedGame) -> Player | None:
    """A bot that owes an answer to an offer, or else one that the game waits for."""
    state = loaded.state
    may_trade = not state.winner and state.task.kind == AFTER_ROLL
    offered = [seat for offer in state.offers for seat in offer.open_to] if may_trade else []
    players = map(loaded.player_at, [*offered, *awaited_seats(state)])
    return next((player for player in players if player.bot), None)


def close(loaded: LoadedGame, reason: str) -> None:
    """End a game with no winner."""
    loaded.announce(Closed(reason))
    loaded.game.status, loaded.game.finished_at = Status.ABANDONED, now()


def _end_if_over(loaded: LoadedGame) -> None:
    if loaded.state.winner:
        loaded.game.status, loaded.game.finished_at = Status.FINISHED, now()
    elif not any(player.seat in loaded.state.in_game for player in loaded.people):
        close(loaded, "no person has a seat any more")


def _next_alarm(loaded: LoadedGame) -> datetime | None:
    game = loaded.game
    if game.status == Status.LOBBY:
        reminder = game.created_at + LOBBY_REMINDER_AFTER
        return reminder if reminder > now() else game.created_at + LOBBY_CLOSES_AFTER
    if game.status != Status.PLAYING:
        return None
    if bot_to_move(loaded):
        return now()
    alarms = [player.clock.next_alarm for player in loaded.people]
    for player in loaded.people:
        if player.clock.due and (order := player.book.one_of(END_WHEN_ANSWERED)) and order.until:
            alarms.append(datetime.fromtimestamp(order.until, UTC))
    return min(filter(None, alarms), default=None)
