"""Working through the webhooks that have deliveries due."""

from contextlib import nullcontext

from service.base.database import db
from service.base.queues import Doubt, Item, Queue, work_through
from service.base.runtime import Job, settings
from service.delivery.webhooks.addresses import parse_webhook_url
from service.delivery.webhooks.attempts import claim_next, note_fault, note_outcome, webhooks_with_work
from service.delivery.webhooks.payloads import signed_message
from service.delivery.webhooks.posting import post

THREADS = 64


def send_webhooks() -> int:
    """The worker's job."""
    return work_through(WEBHOOKS)


def _due_webhooks() -> list[Item[str]]:
    return [
        Item(webhook_id, webhook_id, Doubt.SET_BACK if failures else Doubt.NONE)
        for webhook_id, failures in db.session.execute(webhooks_with_work().limit(2 * THREADS))
    ]


def _send_what_is_due(webhook_id: str) -> bool:
    """Stop at the first failure, to free the thread for other webhooks."""
    while claimed := claim_next(webhook_id):
        webhook, delivery = claimed
        body, headers = signed_message(webhook, delivery)
        outcome = post(parse_webhook_url(webhook.url), body, headers, settings().webhook_allow)
        note_outcome(webhook_id, delivery.id, outcome)
        if outcome.fault:
            break
    return True


WEBHOOKS = Queue(
    Job.WEBHOOKS, _due_webhooks, lambda: nullcontext(_send_what_is_due), note_fault, threads=lambda: THREADS
)
