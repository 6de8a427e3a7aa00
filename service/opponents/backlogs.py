"""How the queues of seeks and league tables stand, and all the queues together."""

from sqlalchemy import select

from service.base.backlogs import STUCK_NAMED, Backlog, StuckItem
from service.base.database import db
from service.base.queries import count_of
from service.base.runtime import now, settings
from service.delivery.backlogs import imap_backlog, inbox_backlog, outbox_backlog, webhook_backlog
from service.games.backlogs import game_backlogs
from service.games.models import LeagueTable
from service.opponents.seeks.models import Seek


def backlogs() -> list[Backlog]:
    imap = [imap_backlog()] if settings().imap_url else []
    of_opponents = [_backlog("seeks", Seek), _backlog("league tables", LeagueTable)]
    return [outbox_backlog(), inbox_backlog(), *imap, *game_backlogs(), *of_opponents, webhook_backlog()]


def _backlog(queue: str, model: type[Seek] | type[LeagueTable]) -> Backlog:
    due = select(model.due_at).where(model.due_at <= now())
    stuck = select(*model.__table__.primary_key).where(model.due_at.is_not(None), model.setbacks > 0)
    named = [
        StuckItem(f"{queue.removesuffix('s')} {'/'.join(map(str, key))}", "It is set back by a logged fault.")
        for key in db.session.execute(stuck.limit(STUCK_NAMED))
    ]
    return Backlog(queue, count_of(due), db.session.scalar(due.order_by(model.due_at).limit(1)), count_of(stuck), named)
