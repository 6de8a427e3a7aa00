"""Noticing that the service was down, so that the lost time can be given back before any time-out fires."""

from datetime import timedelta

from sqlalchemy import select, update

from service.base.database import db, transactional
from service.base.heartbeats import SWEEP, beat, last_beat
from service.base.runtime import now, settings
from service.games.models import Game, Outage, Status

MISSED_SWEEPS = 4
SHORTEST_OUTAGE = timedelta(seconds=3)


def notice_downtime() -> None:
    """The worker calls this before every sweep."""
    last = last_beat(SWEEP)
    if last is None or now() - last >= timedelta(seconds=settings().sweep_seconds / 2):
        _beat()


@transactional
def _beat() -> None:
    last = beat(SWEEP)
    if last and now() - last > max(SHORTEST_OUTAGE, timedelta(seconds=MISSED_SWEEPS * settings().sweep_seconds)):
        db.session.add(Outage(began_at=last, ended_at=now()))
        # Games that are due soon show their new deadlines at once; the others when their time comes.
        soon = (
            select(Game.id).where(Game.due_at > now(), Game.status == Status.PLAYING).order_by(Game.due_at).limit(1000)
        )
        db.session.execute(update(Game).where(Game.id.in_(soon)).values(due_at=now()))
