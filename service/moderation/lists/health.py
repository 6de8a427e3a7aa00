"""Whether each part of the service is at work."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import func, select

from rules.state.refusal import counted
from service.base.database import db
from service.base.outbox import Delivery, Letter
from service.base.pulses import SCHEDULER, SCHEDULER_PULSE_SECONDS, SWEEP, last_beat
from service.base.runtime import now, settings
from service.inbox.models import Arrival, Bookmark, Fate, mailbox_name
from service.moderation.lists.queries import MOST_COUNTED, count_of
from service.moderation.office import expect_moderator
from service.moderation.redaction import without_secrets

MISSED_SWEEPS = 4
LEAST_PATIENCE = timedelta(seconds=4 * SCHEDULER_PULSE_SECONDS)


@dataclass(frozen=True)
class Part:
    name: str
    is_well: bool
    remark: str
    seen_at: datetime | None = None


def health(moderator_id: int) -> list[Part]:
    expect_moderator(moderator_id)
    parts = [
        _pulse("Worker", SWEEP, "No mail is sent or read, and no one times out."),
        _pulse("Scheduler", SCHEDULER, "The worker sweeps by itself meanwhile, a little later."),
        _outbox(),
        _inbox(),
    ]
    return [*parts, _imap()] if settings().imap_url else parts


def late_before() -> datetime:
    """Work that fell due before this should have been done by now."""
    return now() - max(LEAST_PATIENCE, timedelta(seconds=MISSED_SWEEPS * settings().sweep_seconds))


def _pulse(name: str, pulse: str, consequence: str) -> Part:
    seen_at = last_beat(pulse)
    if seen_at and seen_at >= late_before():
        return Part(name, True, "Running.", seen_at)
    return Part(name, False, f"{'It has stopped' if seen_at else 'It has never run'}. {consequence}", seen_at)


def _outbox() -> Part:
    queued = select(Letter.id).filter_by(status=Delivery.QUEUED)
    waiting = count_of(queued)
    size = f"{'At least ' if waiting == MOST_COUNTED else ''}{counted(waiting, 'mail')} in the queue."
    if count_of(queued.where(Letter.due_at < late_before())):
        return Part("Outbox", False, f"{size} Some are overdue.")
    # An attempt that is no setback of the letter's own was the server's fault.
    held_up = select(Letter.remark).where(Letter.status == Delivery.QUEUED, Letter.attempts > Letter.setbacks)
    if trouble := db.session.scalar(held_up.where(Letter.setbacks == 0).limit(1)):
        return Part("Outbox", False, f"{size} The mail server cannot be used: {without_secrets(trouble)}")
    return Part("Outbox", True, size if waiting else "Nothing waits to be sent.")


def _inbox() -> Part:
    oldest = select(func.min(Arrival.id)).filter_by(fate=Fate.UNREAD).scalar_subquery()
    since = db.session.scalar(select(Arrival.received_at).where(Arrival.id == oldest))
    if since and since < late_before():
        return Part("Inbox", False, "Mail has come, and is not being read.")
    return Part("Inbox", True, "Mail is read as it comes.")


def _imap() -> Part:
    bookmark = db.session.get(Bookmark, mailbox_name())
    seen_at = bookmark.read_through if bookmark else None
    if bookmark and bookmark.trouble:
        return Part("IMAP", False, f"Time-outs wait until it is read: {without_secrets(bookmark.trouble)}", seen_at)
    if bookmark is None or seen_at is None or bookmark.next_poll_at < late_before():
        return Part("IMAP", False, "The mailbox is not being read, so time-outs wait.", seen_at)
    return Part("IMAP", True, "The mailbox is being read.", seen_at)
