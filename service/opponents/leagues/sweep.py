"""The worker's jobs for leagues: their tables, and their lobbies' reminders."""

from contextlib import nullcontext
from datetime import timedelta

from sqlalchemy import select, update

from service.base.database import db, transactional
from service.base.queues import BATCH, Item, Queue, work_through
from service.base.runtime import Job, now
from service.opponents.leagues.access import locked_league
from service.opponents.leagues.games import TABLES
from service.opponents.leagues.lobby import watch_lobby
from service.opponents.leagues.models import League

AFTER_A_FAULT = timedelta(hours=1)


def attend_league_tables() -> int:
    return work_through(TABLES)


def watch_league_lobbies() -> int:
    return work_through(_LOBBIES)


def _due() -> list[Item[int]]:
    due = select(League.id).where(League.due_at <= now()).order_by(League.due_at).limit(BATCH)
    return [Item(league_id, league_id) for league_id in db.session.scalars(due)]


@transactional
def _watch(league_id: int) -> bool:
    league = locked_league(league_id)
    if league and league.due_at and league.due_at <= now():
        watch_lobby(league)
    return True


@transactional
def _set_back(league_id: int, error: Exception) -> None:
    db.session.execute(update(League).filter_by(id=league_id).values(due_at=now() + AFTER_A_FAULT))


_LOBBIES = Queue(Job.LEAGUE_LOBBIES, _due, lambda: nullcontext(_watch), _set_back, threads=lambda: 1)
