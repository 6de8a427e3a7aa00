"""How the queue of due games stands, and all five queues together."""

from sqlalchemy import select

from service.base.backlogs import STUCK_NAMED, Backlog, StuckItem, late_before
from service.base.database import db
from service.base.queries import count_of
from service.base.runtime import now, settings
from service.delivery.backlogs import imap_backlog, inbox_backlog, outbox_backlog, webhook_backlog
from service.games.models import Game, PausedBy, Status


def backlogs() -> list[Backlog]:
    imap = [imap_backlog()] if settings().imap_url else []
    return [outbox_backlog(), inbox_backlog(), *imap, _game_backlog(), webhook_backlog()]


def _game_backlog() -> Backlog:
    due = select(Game.due_at).where(Game.due_at <= now())
    oldest_at = db.session.scalar(due.order_by(Game.due_at).limit(1))
    stuck = select(Game.id, Game.status).where(
        ((Game.status == Status.LOBBY) & (Game.setbacks > 0))
        | ((Game.status == Status.PAUSED) & (Game.paused_by == PausedBy.FAULT))
    )
    named = [
        StuckItem(f"game {game_id}", f"It is {'paused' if status == Status.PAUSED else 'set back'} by a logged fault.")
        for game_id, status in db.session.execute(stuck.limit(STUCK_NAMED))
    ]
    trouble = "Bots, reminders and time-outs are overdue." if oldest_at and oldest_at < late_before() else None
    return Backlog("games", count_of(due), oldest_at, count_of(stuck), named, trouble=trouble)
