"""The worker's job. Each webhook with work gets a thread that the job does not wait for, so none holds up another."""

import logging
import threading
import time

from flask import current_app
from flask.ctx import AppContext

from service.base.database import db
from service.base.runtime import Job, runtime, settings
from service.delivery.webhooks.addresses import parse_webhook_url
from service.delivery.webhooks.attempts import claim_next, note_outcome, webhooks_with_work
from service.delivery.webhooks.payloads import signed_message
from service.delivery.webhooks.posting import post

MAX_SENDERS = 64
MAX_SENDERS_WHEN_FAILING = 32  # a failing webhook starts only below this, so that dead ones cannot take every thread

log = logging.getLogger(__name__)


def send_webhooks() -> int:
    """Start a sender for each webhook that has deliveries due, up to the limit. Returns how many were started."""
    senders, started = _senders(), 0
    for webhook_id, failures in db.session.execute(webhooks_with_work()).all():
        has_capacity = len(senders) < (MAX_SENDERS_WHEN_FAILING if failures else MAX_SENDERS)
        if has_capacity and webhook_id not in senders:
            # A daemon, so that it delays no shutdown. Its delivery is then tried again, under the same id.
            sender = threading.Thread(target=_run, args=(current_app.app_context(), webhook_id), daemon=True)
            senders[webhook_id] = sender
            sender.start()
            started += 1
    return started


def wait_for_senders() -> None:
    for sender in list(_senders().values()):
        sender.join()


def _senders() -> dict[str, threading.Thread]:
    senders: dict[str, threading.Thread] = current_app.extensions.setdefault("seapost.webhook_senders", {})
    return senders


def _run(context: AppContext, webhook_id: str) -> None:
    with context:
        try:
            _send_what_is_due(webhook_id)
        except Exception:
            log.exception("Webhook %s could not be served; a later sweep tries again", webhook_id)
            time.sleep(settings().sweep_seconds)  # or the job would start it again at once
        finally:
            del _senders()[webhook_id]
        runtime().nudge(Job.WEBHOOKS)  # for a delivery queued just now, or a webhook that got no thread


def _send_what_is_due(webhook_id: str) -> None:
    """Stop at the first failure, to free the thread for other webhooks."""
    while claimed := claim_next(webhook_id):
        webhook, delivery = claimed
        body, headers = signed_message(webhook, delivery)
        outcome = post(parse_webhook_url(webhook.url), body, headers, settings().webhook_allow)
        note_outcome(webhook_id, delivery.id, outcome)
        if outcome.fault:
            return
