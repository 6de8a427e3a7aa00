"""Claim a delivery, and record its attempt: retry later, give up, or switch the webhook off."""

from datetime import timedelta
from http import HTTPStatus

from sqlalchemy import ColumnElement, Select, delete, or_, select, update

from rules.state.message import Message, sentences
from service.accounts.bot_accounts import BotOwner, expect_owner_let_in
from service.accounts.models import User
from service.accounts.restrictions import expect_let_in
from service.base.backoff import backoff
from service.base.database import db, transactional
from service.base.errors import Failure
from service.base.runtime import now
from service.delivery.mail_types import Note
from service.delivery.outbox import DeliveryStatus, queue_mail
from service.delivery.webhooks.addresses import parse_webhook_url
from service.delivery.webhooks.management import DELIVERIES_SHOWN, locked_webhook
from service.delivery.webhooks.models import PING, Webhook, WebhookDelivery
from service.delivery.webhooks.posting import PostResult

CLAIM = timedelta(seconds=60)  # after this, a webhook whose sender died is free again
GIVE_UP_AFTER = timedelta(days=3)
FEWEST_TRIES = 10  # so that an outage of Seapost's own does not count as three days of trying
LONGEST_PAUSE_SWEEPS = 720
LONGEST_RETRY_AFTER = 3600
MAX_QUEUED = 200  # for a webhook that is failing


def _is_due() -> ColumnElement[bool]:
    return (WebhookDelivery.status == DeliveryStatus.QUEUED) & (WebhookDelivery.due_at <= now())


def webhooks_with_work() -> Select[str, int]:
    """The id and failures of those that no sender has claimed, those with the fewest failures first."""
    is_free = or_(Webhook.busy_until.is_(None), Webhook.busy_until <= now())
    has_work = Webhook.id.in_(select(WebhookDelivery.webhook_id).where(_is_due()))
    return select(Webhook.id, Webhook.failures).where(is_free, has_work).order_by(Webhook.failures)


@transactional
def claim_next(webhook_id: str) -> tuple[Webhook, WebhookDelivery] | None:
    """One delivery at a time for each webhook. New ones go before retries, so a failing one blocks no other."""
    webhook = locked_webhook(webhook_id)
    if webhook is None or (webhook.busy_until and webhook.busy_until > now()):
        return None
    if webhook.switched_off_at or not _owner_may_sign_in(webhook.user_id):
        _end_deliveries(webhook, DeliveryStatus.DROPPED, "The webhook was switched off, or its account was shut out.")
        return None
    due = select(WebhookDelivery).filter_by(webhook_id=webhook_id).where(_is_due())
    delivery = db.session.scalar(due.order_by(WebhookDelivery.attempts, WebhookDelivery.id).limit(1))
    if delivery is None:
        return None
    webhook.busy_until = now() + CLAIM
    return webhook, delivery


def _owner_may_sign_in(user_id: int) -> bool:
    """A deleted account needs no check, as its webhooks go with it."""
    try:
        expect_let_in(db.session.get_one(User, user_id))
        expect_owner_let_in(user_id)
    except Failure:
        return False
    return True


@transactional
def note_outcome(webhook_id: str, delivery_id: int, outcome: PostResult) -> None:
    webhook = locked_webhook(webhook_id)
    if webhook is None:
        return
    webhook.busy_until = None
    delivery = db.session.get(WebhookDelivery, delivery_id)
    if delivery is None:
        return
    delivery.attempts += 1
    delivery.tried_at, delivery.answer, delivery.remark = (
        now(),
        outcome.status,
        str(outcome.fault) if outcome.fault else None,
    )
    if outcome.fault is None:
        delivery.status, webhook.failures, webhook.failing_since = DeliveryStatus.SENT, 0, None
    else:
        _schedule_retry(delivery, outcome)
        _count_failure(webhook, outcome)
    _delete_old_deliveries(webhook)


@transactional
def note_fault(webhook_id: str, error: Exception) -> None:
    """A fault of our own puts the webhook's deliveries off, and never switches it off."""
    if webhook := locked_webhook(webhook_id):
        due_at = now() + backoff(webhook.failures, LONGEST_PAUSE_SWEEPS)
        remark = f"Seapost ran into a fault: {type(error).__name__}"
        due = update(WebhookDelivery).filter_by(webhook_id=webhook_id).where(_is_due())
        db.session.execute(due.values(due_at=due_at, attempts=WebhookDelivery.attempts + 1, remark=remark))
        webhook.busy_until, webhook.failures = None, webhook.failures + 1


def _schedule_retry(delivery: WebhookDelivery, outcome: PostResult) -> None:
    if delivery.type == PING or (delivery.attempts >= FEWEST_TRIES and now() - delivery.created_at > GIVE_UP_AFTER):
        delivery.status = DeliveryStatus.FAILED
        return
    asked_for = timedelta(seconds=min(outcome.retry_after, LONGEST_RETRY_AFTER))
    delivery.due_at = now() + max(backoff(delivery.attempts - 1, LONGEST_PAUSE_SWEEPS), asked_for)


def _count_failure(webhook: Webhook, outcome: PostResult) -> None:
    webhook.failures += 1
    webhook.failing_since = webhook.failing_since or now()
    if outcome.status == HTTPStatus.GONE:
        _switch_off(webhook, Message("It answered 410, which asks for no more calls."))
    elif webhook.failures >= FEWEST_TRIES and now() - webhook.failing_since >= GIVE_UP_AFTER:
        why = Message(
            "Every call for {time} has failed. The last one: {fault}", time=GIVE_UP_AFTER, fault=outcome.fault or ""
        )
        _switch_off(webhook, why)
    else:
        oldest = _deliveries_of(webhook).where(WebhookDelivery.status == DeliveryStatus.QUEUED).offset(MAX_QUEUED)
        too_many = WebhookDelivery.id.in_(oldest)
        _end_deliveries(webhook, DeliveryStatus.DROPPED, "Too many newer calls were waiting.", too_many)


def _switch_off(webhook: Webhook, why: Message) -> None:
    """The mail names only the host, since the rest of a chat's URL is its password."""
    webhook.switched_off_at = now()
    _end_deliveries(webhook, DeliveryStatus.FAILED, str(why))
    stopped = Message("Seapost has stopped calling your webhook at {host}.", host=parse_webhook_url(webhook.url).host)
    advice = Message("Your games go on. POST /api/v1/webhooks/{id}/enable switches it on again.", id=webhook.id)
    reader_id = db.session.scalar(select(BotOwner.owner_id).filter_by(user_id=webhook.user_id)) or webhook.user_id
    queue_mail(Note("notice", Message("Your webhook is switched off"), (sentences(stopped, why), advice)), reader_id)


def _end_deliveries(webhook: Webhook, status: DeliveryStatus, why: str, *only: ColumnElement[bool]) -> None:
    queued = update(WebhookDelivery).filter_by(webhook_id=webhook.id, status=DeliveryStatus.QUEUED).where(*only)
    db.session.execute(queued.values(status=status, remark=why))


def _delete_old_deliveries(webhook: Webhook) -> None:
    is_old = WebhookDelivery.id.in_(_deliveries_of(webhook).offset(DELIVERIES_SHOWN))
    db.session.execute(delete(WebhookDelivery).where(is_old, WebhookDelivery.status != DeliveryStatus.QUEUED))


def _deliveries_of(webhook: Webhook) -> Select[int]:
    return select(WebhookDelivery.id).filter_by(webhook_id=webhook.id).order_by(WebhookDelivery.id.desc())
