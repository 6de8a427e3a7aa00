"""Check the worker, the scheduler and the mail queues."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import func, select

from rules.state.refusal import counted
from service.base.database import db
from service.base.heartbeats import SCHEDULER, SCHEDULER_HEARTBEAT_SECONDS, SWEEP, last_beat
from service.base.queries import MOST_COUNTED, count_of
from service.base.redaction import without_secrets
from service.base.runtime import now, settings
from service.delivery.inbox import ImapCursor, IncomingMail, MailStatus, mailbox_name
from service.delivery.outbox import DeliveryStatus, OutgoingMail
from service.moderation.permissions import expect_moderator

MISSED_SWEEPS = 4
LEAST_DELAY = timedelta(seconds=4 * SCHEDULER_HEARTBEAT_SECONDS)


@dataclass(frozen=True)
class Part:
    name: str
    is_well: bool
    remark: str
    seen_at: datetime | None = None


def health(moderator_id: int) -> list[Part]:
    expect_moderator(moderator_id)
    parts = [
        _heartbeat_health("Worker", SWEEP, "No mail is sent or read, and no one times out."),
        _heartbeat_health("Scheduler", SCHEDULER, "The worker sweeps by itself meanwhile, a little later."),
        _outbox(),
        _inbox(),
    ]
    return [*parts, _imap()] if settings().imap_url else parts


def late_before() -> datetime:
    """Work that fell due before this should have been done by now."""
    return now() - max(LEAST_DELAY, timedelta(seconds=MISSED_SWEEPS * settings().sweep_seconds))


def _heartbeat_health(name: str, heartbeat: str, consequence: str) -> Part:
    seen_at = last_beat(heartbeat)
    if seen_at and seen_at >= late_before():
        return Part(name, True, "Running.", seen_at)
    return Part(name, False, f"{'It has stopped' if seen_at else 'It has never run'}. {consequence}", seen_at)


def _outbox() -> Part:
    queued = select(OutgoingMail.id).filter_by(status=DeliveryStatus.QUEUED)
    waiting = count_of(queued)
    size = f"{'At least ' if waiting == MOST_COUNTED else ''}{counted(waiting, 'mail')} in the queue."
    if count_of(queued.where(OutgoingMail.due_at < late_before())):
        return Part("Outbox", False, f"{size} Some are overdue.")
    # A failed attempt that is not counted in `setbacks` was the mail server's fault.
    held_up = select(OutgoingMail.remark).where(
        OutgoingMail.status == DeliveryStatus.QUEUED, OutgoingMail.attempts > OutgoingMail.setbacks
    )
    if trouble := db.session.scalar(held_up.where(OutgoingMail.setbacks == 0).limit(1)):
        return Part("Outbox", False, f"{size} The mail server cannot be used: {without_secrets(trouble)}")
    return Part("Outbox", True, size if waiting else "Nothing waits to be sent.")


def _inbox() -> Part:
    oldest = select(func.min(IncomingMail.id)).filter_by(fate=MailStatus.UNREAD).scalar_subquery()
    since = db.session.scalar(select(IncomingMail.received_at).where(IncomingMail.id == oldest))
    if since and since < late_before():
        return Part("Inbox", False, "Mail has come, and is not being read.")
    return Part("Inbox", True, "Mail is read as it comes.")


def _imap() -> Part:
    cursor = db.session.get(ImapCursor, mailbox_name())
    seen_at = cursor.read_through if cursor else None
    if cursor and cursor.trouble:
        return Part("IMAP", False, f"Time-outs wait until it is read: {without_secrets(cursor.trouble)}", seen_at)
    if cursor is None or seen_at is None or cursor.next_poll_at < late_before():
        return Part("IMAP", False, "The mailbox is not being read, so time-outs wait.", seen_at)
    return Part("IMAP", True, "The mailbox is being read.", seen_at)
