"""Every open game has a due time in the database, and this attends to those that have reached it."""

import logging
from datetime import timedelta

from sqlalchemy import select

from rules.state.message import Message
from service.base.database import db, transactional
from service.base.outages import is_outage
from service.base.runtime import now, settings
from service.games.loading import LoadedGame, find_game
from service.games.models import Game, PausedBy, Status
from service.games.play.bot_moves import play_bots
from service.games.play.commit import changing_game, commit_game
from service.games.play.order_moves import carry_out_orders
from service.games.play.status import pause
from service.games.timeouts.deadlines import is_overdue, watch_clock
from service.games.timeouts.downtime import notice_downtime
from service.games.timeouts.lobbies import watch_lobby

BATCH = 50
BATCH_TIME = timedelta(seconds=1)  # so that a busy sweep is not taken for an outage

log = logging.getLogger(__name__)


def run_sweep() -> int:
    """The worker's job."""
    notice_downtime()
    return sweep_games()


def sweep_games() -> int:
    """Attend to the games that are due, and return how many there were. Several sweeps may run at once."""
    began = now()
    due = db.session.scalars(select(Game.id).where(Game.due_at <= began).order_by(Game.due_at).limit(BATCH)).all()
    for game_id in due:
        try:
            attend(game_id)
        except Exception as error:
            if is_outage(error):
                raise  # the database's trouble is not the game's, and the next sweep tries again
            log.exception("Game %s is set aside, because attending to it failed", game_id)
            _set_aside(game_id)
        if now() - began > BATCH_TIME:
            break
    return len(due)


@transactional
def attend(game_id: str) -> None:
    with changing_game(game_id) as loaded:
        game, version = loaded.game, loaded.game.version
        if game.due_at is None or game.due_at > now():
            return  # a move or another sweep came first
        if game.status == Status.LOBBY:
            watch_lobby(loaded)
        elif game.status == Status.PLAYING:
            carry_out_orders(loaded)  # a trade window closes before a deadline at the same instant
            for player in loaded.people:
                watch_clock(loaded, player)
            play_bots(loaded)
    if game.version == version and any(map(is_overdue, loaded.people)):
        game.due_at = now() + timedelta(seconds=settings().sweep_seconds / 2)  # a reply may be waiting to be read


@transactional
def _set_aside(game_id: str) -> None:
    game = find_game(game_id, lock=True)
    if game.status == Status.LOBBY:
        game.due_at = None  # it has no clocks to stop, and its next change sets its alarm again
        return
    game.status, game.paused_by, game.due_at = Status.PAUSED, PausedBy.FAULT, None
    try:
        loaded = LoadedGame(game)
    except Exception:
        log.exception("Game %s cannot be opened", game_id)
        return
    pause(loaded, PausedBy.FAULT, Message("Seapost ran into a fault, which is logged for its operator"))
    commit_game(loaded)
