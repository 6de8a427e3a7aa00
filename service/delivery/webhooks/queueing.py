"""Queue webhook deliveries, in the transaction of their cause."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import bindparam, select

from service.base.database import db, nudge_after_commit
from service.base.runtime import Job, now
from service.base.tokens import random_name
from service.delivery.outbox import DeliveryStatus
from service.delivery.webhooks.models import Topic, Webhook, WebhookDelivery

# The weak lock keeps a webhook from being deleted before the commit.
_SWITCHED_ON = (
    select(Webhook)
    .where(Webhook.user_id.in_(bindparam("user_ids", expanding=True)), Webhook.switched_off_at.is_(None))
    .with_for_update(read=True, key_share=True)
    .execution_options(autoflush=False)
)


@dataclass(frozen=True)
class WebhookEvent:
    """`text` may be read by a whole chat, so it holds nothing that is hidden."""

    user_id: int
    topic: Topic
    data: dict[str, Any]
    text: Callable[[], str]  # called only for someone who has a webhook


def queue_deliveries(events: Sequence[WebhookEvent]) -> None:
    """Queue each event for the webhooks that subscribe to it."""
    if not events:
        return
    for webhook in db.session.scalars(_SWITCHED_ON, {"user_ids": [each.user_id for each in events]}).all():
        for each in events:
            if each.user_id == webhook.user_id and each.topic in webhook.types:
                queue_delivery(webhook, each.topic, each.data, each.text())


def queue_delivery(webhook: Webhook, kind: str, data: dict[str, Any], text: str) -> WebhookDelivery:
    delivery = WebhookDelivery(
        token=f"msg_{random_name(26)}",
        webhook_id=webhook.id,
        type=kind,
        data=data,
        text=text,
        status=DeliveryStatus.QUEUED,
        created_at=now(),
        due_at=now(),
    )
    db.session.add(delivery)
    nudge_after_commit(Job.WEBHOOKS)
    return delivery
