"""Add, list, ping, enable and delete an account's webhooks."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import delete, select

from service.accounts.models import User
from service.base.database import db, transactional
from service.base.errors import Conflict, NotFound, TooMany
from service.base.rate_limits import RateLimit
from service.base.runtime import now, settings
from service.base.tokens import random_name
from service.delivery.webhooks.addresses import expect_open, parse_webhook_url
from service.delivery.webhooks.models import PING, Topic, Webhook, WebhookDelivery
from service.delivery.webhooks.payloads import usual_format
from service.delivery.webhooks.queueing import queue_delivery

MAX_WEBHOOKS = 10
DELIVERIES_SHOWN = 50
PINGS = RateLimit("pings", most=30, per=timedelta(hours=1))


@transactional
def add_webhook(user_id: int, url: str, types: Sequence[str] = (Topic.WAITING,), form: str | None = None) -> Webhook:
    url = url.strip()
    target = parse_webhook_url(url)
    expect_open(target, settings().webhook_allow)
    db.session.get_one(User, user_id, with_for_update={"key_share": True})  # so that two at once are counted in turn
    if len(webhooks_of(user_id)) >= MAX_WEBHOOKS:
        raise Conflict("too_many_webhooks", f"An account has at most {MAX_WEBHOOKS} webhooks. Delete one first.")
    webhook = Webhook(
        id=random_name(16),
        user_id=user_id,
        url=url,
        format=form or usual_format(target.host),
        types=[topic for topic in Topic if topic in types],
        created_at=now(),
    )
    db.session.add(webhook)
    return webhook


def webhooks_of(user_id: int) -> Sequence[Webhook]:
    return db.session.scalars(select(Webhook).filter_by(user_id=user_id).order_by(Webhook.created_at, Webhook.id)).all()


def find_webhook(user_id: int, webhook_id: str) -> Webhook:
    for webhook in webhooks_of(user_id):
        if webhook.id == webhook_id:
            return webhook
    raise NotFound("no_such_webhook", "You have no webhook with this id.")


def locked_webhook(webhook_id: str) -> Webhook | None:
    """The lock is weak, so that moves can still queue deliveries."""
    return db.session.get(Webhook, webhook_id, with_for_update={"key_share": True}, populate_existing=True)


def recent_deliveries(webhook: Webhook) -> Sequence[WebhookDelivery]:
    deliveries = select(WebhookDelivery).filter_by(webhook_id=webhook.id)
    return db.session.scalars(deliveries.order_by(WebhookDelivery.id.desc()).limit(DELIVERIES_SHOWN)).all()


@transactional
def ping(user_id: int, webhook_id: str) -> WebhookDelivery:
    webhook = _own_and_locked(user_id, webhook_id)
    if webhook.switched_off_at:
        raise Conflict("webhook_off", "This webhook is switched off. Enable it first.")
    if not PINGS.take(user_id):
        pause = PINGS.seconds_until_free(user_id)
        raise TooMany("too_many_pings", f"An account sends at most {PINGS.most} pings an hour.", retry_after=pause)
    return queue_delivery(webhook, PING, {}, "Seapost can reach this webhook.")


@transactional
def switch_on(user_id: int, webhook_id: str) -> Webhook:
    webhook = _own_and_locked(user_id, webhook_id)
    if webhook.switched_off_at:
        webhook.switched_off_at, webhook.failing_since, webhook.failures = None, None, 0
    return webhook


@transactional
def remove_webhook(user_id: int, webhook_id: str) -> None:
    db.session.execute(delete(Webhook).filter_by(id=find_webhook(user_id, webhook_id).id))


def _own_and_locked(user_id: int, webhook_id: str) -> Webhook:
    return locked_webhook(find_webhook(user_id, webhook_id).id) or find_webhook(user_id, webhook_id)
