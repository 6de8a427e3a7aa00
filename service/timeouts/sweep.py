"""Every game in play has a due time in the database, and this attends to those that have reached it."""

import logging

from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError

from service.base.database import db, transactional
from service.base.runtime import now
from service.games.announcements import Paused, TimedOut
from service.games.bot_seats import play_bots, play_out_decision
from service.games.follow_up import follow_up
from service.games.match import Match, find_game
from service.games.models import Game, Player, Status
from service.games.notices import write_to
from service.inbox.models import has_unread_reply

BATCH = 50

log = logging.getLogger(__name__)


def sweep_games() -> int:
    """Attend to the games that are due, and return how many changed. Several sweeps may run at once."""
    due = db.session.scalars(select(Game.id).where(Game.due_at <= now()).order_by(Game.due_at).limit(BATCH)).all()
    changed = 0
    for game_id in due:
        try:
            changed += attend(game_id)
        except SQLAlchemyError:
            raise  # the database's trouble is not the game's, and the next sweep tries again
        except Exception:
            log.exception("Game %s is paused, because attending to it failed", game_id)
            _set_aside(game_id)
    return changed


@transactional
def attend(game_id: str) -> bool:
    game = find_game(game_id, lock=True)
    if game.due_at is None or game.due_at > now():
        return False  # a move or another sweep came first
    match = Match(game)
    before = game.version, game.due_at
    if game.status == Status.PLAYING:
        for player in match.people:
            _watch_clock(match, player)
        play_bots(match)
    follow_up(match)
    return (game.version, game.due_at) != before


def _watch_clock(match: Match, player: Player) -> None:
    clock = player.clock
    if clock.deadline and clock.deadline <= now():
        if not has_unread_reply(match.game.id, stored_by=now()):
            time_out(match, player)
    elif clock.remind_at and clock.remind_at <= now():
        player.clock = clock.reminded()
        write_to(player, "reminder", decision=clock.decision)


def time_out(match: Match, player: Player) -> None:
    """A decision that others' discards interrupt is finished in a second go, but counts once."""
    assert player.seat is not None
    if player.timed_out_in != player.clock.decision:
        player.timed_out_in = player.clock.decision
        player.timeouts += 1
        match.announce(TimedOut(player.seat))
    play_out_decision(match, player)


@transactional
def _set_aside(game_id: str) -> None:
    game = find_game(game_id, lock=True)
    game.status, game.due_at = Status.PAUSED, None
    try:
        match = Match(game)
    except Exception:
        log.exception("Game %s cannot be opened", game_id)
        return
    match.announce(Paused("Seapost ran into a fault, which is logged for its operator"))
    follow_up(match)
