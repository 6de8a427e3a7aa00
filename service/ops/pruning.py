"""Delete old rows and mail bodies. Games, their records and the audit log are never touched."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from flask import current_app
from sqlalchemy import ColumnElement, delete, select, true, tuple_, update
from sqlalchemy.orm import InstrumentedAttribute

from service.accounts.models import ReplyKey, SignIn, SignInLink
from service.base.database import db, transactional
from service.base.idempotency import IdempotencyRecord
from service.base.queries import unindexed
from service.base.rate_limits import RateLimitUse
from service.base.runtime import now, settings
from service.delivery.inbox import IncomingMail, MailStatus
from service.delivery.mailbox import MailboxMail
from service.delivery.outbox import DeliveryStatus, OutgoingMail
from service.delivery.webhooks.models import WebhookDelivery
from service.games.models import Game, Outage, Status
from service.games.review.models import Review

BATCH = 200
BETWEEN_ROUNDS = timedelta(hours=1)
OUTAGES_KEPT = timedelta(days=365)  # a clock that has run since before an outage is still owed that time
FAILED_REVIEWS_KEPT = timedelta(days=1)  # then the next reader sets off another try

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class PruningRule:
    what: str
    age: InstrumentedAttribute[Any]  # an indexed moment of the table's rows
    before: datetime
    only: ColumnElement[bool] = field(default_factory=true)
    instead_of_deleting: Callable[[ColumnElement[bool]], None] | None = None


def prune() -> int:
    """The worker's job: one batch of this hour's round. Returns how many rows that was."""
    began_at, batches = current_app.extensions.get("seapost.pruning", (None, iter(())))
    if done := next(batches, 0):
        return int(done)
    if began_at and now() - began_at < BETWEEN_ROUNDS:
        return 0
    batches = (size for rule in _rules() for size in _batches(rule))
    current_app.extensions["seapost.pruning"] = now(), batches
    return next(batches, 0)


def _rules() -> list[PruningRule]:
    old = now() - timedelta(days=settings().keep_days)
    is_read = IncomingMail.raw.is_not(None) & IncomingMail.fate.not_in([MailStatus.UNREAD, MailStatus.KEPT])
    is_sent = OutgoingMail.text.is_not(None) & (unindexed(OutgoingMail.status) == DeliveryStatus.SENT)
    long_over = select(Game.id).where(
        Game.id == ReplyKey.game_id, Game.finished_at < old, Game.status.in_([Status.FINISHED, Status.ABANDONED])
    )
    return [
        PruningRule("bodies of sent mail", OutgoingMail.finished_at, old, is_sent, _empty_sent_mail),
        PruningRule("bodies of received mail", IncomingMail.received_at, old, is_read, _empty_incoming_mail),
        PruningRule("reply keys", ReplyKey.created_at, old, long_over.exists()),
        PruningRule("mail in the built-in mailbox", MailboxMail.created_at, old),
        PruningRule("webhook calls", WebhookDelivery.created_at, old, WebhookDelivery.status != DeliveryStatus.QUEUED),
        PruningRule("uses of rate limits", RateLimitUse.expires_at, now()),
        PruningRule("sign-in links", SignInLink.expires_at, now()),
        PruningRule("sessions", SignIn.expires_at, now()),
        PruningRule("kept answers", IdempotencyRecord.expires_at, now()),
        PruningRule("failed reviews", Review.failed_at, now() - FAILED_REVIEWS_KEPT),
        PruningRule("outages", Outage.ended_at, min(old, now() - OUTAGES_KEPT)),
    ]


def _batches(rule: PruningRule) -> Iterator[int]:
    """Rows are looked for outside the write transaction, and from where the last batch ended."""
    key = list(rule.age.class_.__table__.primary_key)
    is_due = (rule.age < rule.before) & rule.only
    oldest = remaining = select(rule.age, *key).where(is_due).order_by(rule.age).limit(BATCH)
    while rows := db.session.execute(remaining).all():
        _remove(rule, _one_of(key, [row[1:] for row in rows]) & rule.only)
        log.info("pruned", extra={"facts": {"what": rule.what, "rows": len(rows)}})
        remaining = oldest.where(rule.age >= rows[-1][0])
        yield len(rows)


def _one_of(key: Sequence[ColumnElement[Any]], values: Sequence[Sequence[Any]]) -> ColumnElement[bool]:
    # SQLite uses no index for a list of tuples, so the first column is named by itself as well.
    by_first = key[0].in_([value[0] for value in values])
    return by_first if len(key) == 1 else by_first & tuple_(*key).in_(values)


@transactional
def _remove(rule: PruningRule, which: ColumnElement[bool]) -> None:
    if rule.instead_of_deleting:
        rule.instead_of_deleting(which)
    else:
        db.session.execute(delete(rule.age.class_.__table__).where(which, rule.age < rule.before))


def _empty_sent_mail(which: ColumnElement[bool]) -> None:
    db.session.execute(update(OutgoingMail).where(which).values(text=None, data={}))


def _empty_incoming_mail(which: ColumnElement[bool]) -> None:
    """The row stays, since its fingerprint tells a mail that is delivered again, however late."""
    db.session.execute(update(IncomingMail).where(which).values(raw=None))
