"""Every open game has a due time in the database, and this attends to those that have reached it."""

import logging
from contextlib import nullcontext
from dataclasses import replace
from datetime import timedelta
from zlib import crc32

from sqlalchemy import bindparam, exists, select, update

from rules.state.message import Message
from service.base.backoff import backoff
from service.base.database import db, transactional
from service.base.locks import try_lock
from service.base.outages import is_outage
from service.base.queues import BATCH, Doubt, Item, Queue, work_through
from service.base.runtime import Job, now, settings
from service.games.loading import LoadedGame, find_game
from service.games.models import Game, PausedBy, Player, Status
from service.games.play.bot_moves import BotMoves, choose_bot_moves, play_bots
from service.games.play.commit import bot_to_move, changing_game, commit_game
from service.games.play.order_moves import carry_out_orders
from service.games.play.status import pause
from service.games.timeouts.deadlines import watch_clock
from service.games.timeouts.downtime import notice_downtime
from service.games.timeouts.lobbies import lapse_invitations, watch_lobby

THREADS = 2
LONGEST_PAUSE_SWEEPS = 720

_IS_FOR_BOTS = (Game.status == Status.PLAYING) & ~exists().where(
    Player.game_id == Game.id, Player.deadline.is_not(None)
)
_BATCH = select(Game.id, Game.setbacks, _IS_FOR_BOTS).limit(BATCH)
_DUE = _BATCH.where(Game.due_at <= bindparam("now")).order_by(_IS_FOR_BOTS, Game.due_at)
_LAPSED_INVITATIONS = select(Player.game_id).where(Player.lapses_at <= bindparam("now"))
_LAPSING = _BATCH.where(Game.id.in_(_LAPSED_INVITATIONS), Game.setbacks == 0)

log = logging.getLogger(__name__)


def run_sweep() -> int:
    """The worker's job."""
    return work_through(replace(GAMES, due=_due_once_downtime_is_noticed))


def sweep_games() -> int:
    """Attend to a batch of the games that are due. Several sweeps may run at once."""
    return work_through(GAMES)


def _due_once_downtime_is_noticed() -> list[Item[str]]:
    notice_downtime()
    return _due_games()


def _due_games() -> list[Item[str]]:
    """Where no clock runs, bots are about to think. Such games come last, and leave a thread free for time-outs."""
    rows = dict.fromkeys(row for games in (_DUE, _LAPSING) for row in db.session.execute(games, {"now": now()}))
    return [
        Item(game_id, game_id, Doubt.SET_BACK if setbacks else Doubt.UNTRIED if for_bots else Doubt.NONE)
        for game_id, setbacks, for_bots in rows
    ]


def _take_up(game_id: str) -> bool:
    """The bots think first, while nobody waits for them. The lock keeps a second worker from doing the same."""
    with try_lock("games", crc32(game_id.encode())) as is_ours:
        if is_ours:
            game = find_game(game_id)
            has_bots = game.status == Status.PLAYING and any(player.bot for player in game.players)
            attend(game_id, choose_bot_moves(LoadedGame(game)) if has_bots else BotMoves())
        return is_ours


@transactional
def attend(game_id: str, bot_moves: BotMoves) -> None:
    with changing_game(game_id) as loaded:
        game, version = loaded.game, loaded.game.version
        is_due = game.due_at is not None and game.due_at <= now()  # unless a move or another sweep came first
        lapse_invitations(loaded)
        if is_due and game.status == Status.LOBBY:
            watch_lobby(loaded)
        elif is_due and game.status == Status.PLAYING:
            carry_out_orders(loaded)  # a trade window closes before a deadline at the same instant
            for player in loaded.people:
                watch_clock(loaded, player)
            play_bots(loaded, bot_moves)
    is_overtaken = game.head != bot_moves.head and game.status == Status.PLAYING and bot_to_move(loaded)
    if is_due and game.version == version and game.due_at and game.due_at <= now() and not is_overtaken:
        # Nothing could be done, as when a reply waits to be read, and the same would be true at once again.
        game.due_at = now() + timedelta(seconds=settings().sweep_seconds / 2)


def _set_back(game_id: str, error: Exception) -> None:
    """The players are told if that can be done. The fault may be in the telling, so the setback does not need it."""
    try:
        _tell_of_the_pause(game_id)
    except Exception as second_error:
        if is_outage(second_error):
            raise
        log.exception("The players of game %s could not be told of its fault", game_id)
    _count_setback(game_id)


@transactional
def _tell_of_the_pause(game_id: str) -> None:
    game = find_game(game_id, lock=True)
    if game.status == Status.PLAYING:
        loaded = LoadedGame(game)
        pause(loaded, PausedBy.FAULT, Message("Seapost ran into a fault, which is logged for its operator"))
        commit_game(loaded)


@transactional
def _count_setback(game_id: str) -> None:
    """It loads nothing that could be broken. A lobby has no clocks to stop, so it is tried again later."""
    game = update(Game).filter_by(id=game_id)
    counted = game.values(setbacks=Game.setbacks + 1, due_at=None).returning(Game.status, Game.setbacks)
    status, setbacks = db.session.execute(counted).one()
    if status == Status.LOBBY:
        db.session.execute(game.values(due_at=now() + backoff(setbacks - 1, LONGEST_PAUSE_SWEEPS)))
    elif status == Status.PLAYING:
        db.session.execute(game.values(status=Status.PAUSED, paused_by=PausedBy.FAULT))


GAMES = Queue(Job.GAMES, _due_games, lambda: nullcontext(_take_up), _set_back, threads=lambda: THREADS)
