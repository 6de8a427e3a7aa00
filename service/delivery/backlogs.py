"""How the queues of mail and webhooks stand. Each figure reads the end of an index, or a bounded number of rows."""

from datetime import timedelta
from typing import Any

from sqlalchemy import Select, select

from service.base.backlogs import STUCK_NAMED, Backlog, StuckItem, late_before
from service.base.database import db
from service.base.heartbeats import RECEIVER, last_beat
from service.base.queries import count_of, unindexed
from service.base.runtime import now, settings
from service.delivery.inbox import ImapCursor, ImapMail, IncomingMail, MailStatus, account_name, mailbox_name
from service.delivery.outbox import SERVER_DOWN, UNDER_WAY, DeliveryStatus, OutgoingMail
from service.delivery.webhooks.models import Webhook, WebhookDelivery

RECENT = timedelta(days=1)
REPLY_EXPECTED_WITHIN = timedelta(days=1)


def outbox_backlog() -> Backlog:
    """A mail that is delayed on purpose is not late until it is due. One that was tried is late from the start."""
    queued = select(OutgoingMail.id).filter_by(status=DeliveryStatus.QUEUED)
    tried = queued.where(OutgoingMail.remark.is_not(None)).order_by(OutgoingMail.id)
    stuck = tried.where((OutgoingMail.attempts > 0) | (OutgoingMail.due_at <= now()))  # or its first try hangs
    due_at = _first(queued.with_only_columns(OutgoingMail.due_at).order_by(OutgoingMail.due_at))
    tried_at = _first(tried.with_only_columns(OutgoingMail.created_at))
    refused = select(OutgoingMail.id).where(
        OutgoingMail.status.in_([DeliveryStatus.QUEUED, DeliveryStatus.FAILED]),
        OutgoingMail.remark.is_not(None) & (OutgoingMail.remark != UNDER_WAY),
        OutgoingMail.due_at > now() - RECENT,
    )
    trouble, cause = _outbox_trouble(queued, refused)
    return Backlog(
        "outbox",
        count_of(queued),
        min(filter(None, [due_at, tried_at]), default=None),
        count_of(stuck),
        _named("outgoing mail", stuck.add_columns(OutgoingMail.remark)),
        count_of(refused),
        trouble,
        cause,
    )


def _outbox_trouble(queued: Select[int], refused: Select[int]) -> tuple[str | None, str | None]:
    """A refusal tells of the server only if no mail has gone since its own was queued."""
    sent = select(OutgoingMail.finished_at).where(OutgoingMail.text.is_not(None), OutgoingMail.finished_at.is_not(None))
    if last_sent_at := _first(sent.order_by(OutgoingMail.finished_at.desc())):
        refused = refused.where(OutgoingMail.created_at > last_sent_at)
    remarks = refused.with_only_columns(OutgoingMail.remark).order_by(OutgoingMail.id.desc())
    if remark := _first(remarks.where(OutgoingMail.remark.startswith(SERVER_DOWN))):
        return "The mail server cannot be used.", remark.removeprefix(SERVER_DOWN)
    if count_of(refused.with_only_columns(OutgoingMail.user_id).distinct()) > 1:
        return "None of the latest mails has been taken.", _first(remarks)
    if _first(queued.where(OutgoingMail.due_at < late_before(), OutgoingMail.remark.is_(None))):
        return "Some mail is overdue.", None
    return None, None


def inbox_backlog() -> Backlog:
    unread = select(IncomingMail.received_at).filter_by(fate=MailStatus.UNREAD)
    kept = select(IncomingMail.id, IncomingMail.remark).filter_by(fate=MailStatus.KEPT)
    since = _first(unread.order_by(IncomingMail.id))
    refused = select(IncomingMail.id).where(
        unindexed(IncomingMail.fate) == MailStatus.REFUSED, IncomingMail.received_at > now() - RECENT
    )
    trouble = "Mail has come, and is not being read." if since and since < late_before() else _no_way_in()
    stuck = _named("incoming mail", kept.order_by(IncomingMail.id))
    return Backlog(
        "inbox", count_of(unread), since, count_of(kept), stuck, count_of(refused), trouble, warning=_never_a_reply()
    )


def _no_way_in() -> str | None:
    """With no mail server, replies are written in the built-in mailbox."""
    given = settings()
    ways = (given.imap_url, given.inbound_secret, given.mailgun_signing_key, given.postmark_credentials)
    if not given.smtp_url or any(ways) or ((seen_at := last_beat(RECEIVER)) and seen_at >= late_before()):
        return None
    return "Nothing receives mail: no receiver runs, and neither IMAP nor an inbound webhook is set."


def _never_a_reply() -> str | None:
    """A receiver may run, and yet no mail be routed to it."""
    if not settings().smtp_url or _first(select(IncomingMail.id)):
        return None
    sent = select(OutgoingMail.created_at).filter_by(status=DeliveryStatus.SENT).order_by(OutgoingMail.id)
    if (since := _first(sent)) and now() - since > REPLY_EXPECTED_WITHIN:
        return "Mail has gone out for over a day, and none has ever come in. `seapost doctor` tries the way back."
    return None


def imap_backlog() -> Backlog:
    cursor = db.session.get(ImapCursor, mailbox_name())
    found = select(ImapMail.found_at).filter_by(mailbox=account_name()).order_by(ImapMail.id)
    stuck = found.where(ImapMail.setbacks > 0).with_only_columns(ImapMail.uid, ImapMail.folder + ": " + ImapMail.remark)
    is_late = cursor is None or cursor.read_through is None or cursor.read_through < late_before()
    cause = cursor.trouble if cursor else None
    is_behind = _first(found.where(ImapMail.setbacks == 0, ImapMail.found_at < late_before()))
    trouble = "The mailbox is not being read, so time-outs wait." if cause or is_late or is_behind else None
    count = count_of(stuck)
    return Backlog("imap", count_of(found), _first(found), count, _named("IMAP mail", stuck), count, trouble, cause)


def webhook_backlog() -> Backlog:
    queued = select(WebhookDelivery.id).filter_by(status=DeliveryStatus.QUEUED)
    stuck = queued.where(WebhookDelivery.attempts > 0).order_by(WebhookDelivery.id)
    oldest_at = _first(queued.with_only_columns(WebhookDelivery.created_at).order_by(WebhookDelivery.id))
    overdue = queued.join(Webhook).where(WebhookDelivery.due_at < late_before(), Webhook.failures == 0)
    named, count = _named("webhook call", stuck.add_columns(WebhookDelivery.remark)), count_of(stuck)
    trouble = "Some calls are overdue." if _first(overdue) else None
    return Backlog("webhooks", count_of(queued), oldest_at, count, named, count, trouble)


def _first(query: Select[Any]) -> Any:
    return db.session.scalar(query.limit(1))


def _named(kind: str, ids_and_remarks: Select[Any, Any]) -> list[StuckItem]:
    rows = db.session.execute(ids_and_remarks.limit(STUCK_NAMED))
    return [StuckItem(f"{kind} {number}", remark or "") for number, remark in rows]
