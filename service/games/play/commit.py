"""Changing a game: lock it, and afterwards see to orders, the end, clocks, mail and the next alarm, and save."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from rules import State
from rules.engine.hosting import is_trading_time, seats_to_answer
from service.base.database import nudge_after_commit
from service.base.runtime import Job, now
from service.games.loading import LoadedGame, find_game
from service.games.models import Player, Status
from service.games.orders.forms import END_WHEN_ANSWERED
from service.games.play.clock_updates import set_clocks
from service.games.play.notifications import tell_clients, write_to_players
from service.games.play.order_moves import carry_out_orders
from service.games.play.seats import abandoned_seats
from service.games.play.start import start_if_ready
from service.games.play.status import end_if_over

LOBBY_REMINDER_AFTER = timedelta(days=3)
LOBBY_CLOSES_AFTER = timedelta(days=30)


@contextmanager
def changing_game(game_id: str, *, save: bool = True) -> Iterator[LoadedGame]:
    """Inside a transaction. If the block raises, nothing is saved."""
    loaded = LoadedGame(find_game(game_id, lock=True))
    yield loaded
    if save:
        commit_game(loaded)


def commit_game(loaded: LoadedGame) -> None:
    game = loaded.game
    if game.status == Status.LOBBY:
        start_if_ready(loaded)
    orders_remain = game.status == Status.PLAYING and carry_out_orders(loaded)
    if game.status in (Status.PLAYING, Status.PAUSED):
        end_if_over(loaded)
    asked, events = set_clocks(loaded), loaded.checkpoint.events
    write_to_players(loaded, asked)
    game.due_at = now() if orders_remain else _next_alarm(loaded)
    game.setbacks = 0
    if game.among_strangers:
        game.needs_substitute = bool(abandoned_seats(loaded))
    if game.due_at and game.due_at <= now():
        nudge_after_commit(Job.GAMES)
    loaded.save()
    tell_clients(loaded, asked, events)  # last, since the players' other games wait once their feeds are locked


def bot_to_move(loaded: LoadedGame, state: State | None = None) -> Player | None:
    """Now, or in a state that lies ahead."""
    seats = seats_to_answer(state or loaded.state)
    return next((player for player in map(loaded.player_at, seats) if player.bot), None)


def _next_alarm(loaded: LoadedGame) -> datetime | None:
    game = loaded.game
    if game.status == Status.LOBBY:
        reminder = game.created_at + LOBBY_REMINDER_AFTER
        is_owed = game.due_at == reminder  # until the sweep has sent it
        return reminder if is_owed or reminder > now() else game.created_at + LOBBY_CLOSES_AFTER
    if game.status != Status.PLAYING:
        return None
    if bot_to_move(loaded):
        return now()
    alarms = [player.clock.next_alarm for player in loaded.people]
    for player in loaded.people if is_trading_time(loaded.state) else ():  # no order ends a turn that owes a robber
        if player.clock.due and (order := player.book.one_of(END_WHEN_ANSWERED)) and order.until:
            alarms.append(datetime.fromtimestamp(order.until, UTC))
    return min(filter(None, alarms), default=None)
