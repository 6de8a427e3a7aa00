"""A delivery's body in each format, and its signature."""

import base64
import json
import re
from datetime import UTC, datetime
from typing import Any

import standardwebhooks

from service.base.runtime import settings
from service.base.tokens import derived_name
from service.delivery.webhooks.models import Format, Webhook, WebhookDelivery

_SUPPRESS_EMBEDS = 1 << 2
_CHAT_HOSTS = {"discord.com": Format.DISCORD, "discordapp.com": Format.DISCORD, "hooks.slack.com": Format.SLACK}


def usual_format(host: str) -> Format:
    return next((form for name, form in _CHAT_HOSTS.items() if f".{host}".endswith(f".{name}")), Format.STANDARD)


def secret_of(webhook: Webhook) -> str:
    """It is made from the server's key, so the database does not hold it."""
    return "whsec_" + base64.b64encode(derived_name("webhook", webhook.id, characters=48).encode()).decode()


def signed_message(webhook: Webhook, delivery: WebhookDelivery) -> tuple[bytes, dict[str, str]]:
    """The body and the headers of one try."""
    body = json.dumps(_payload(Format(webhook.format), delivery))
    sent_at = datetime.now(UTC)  # the receiver compares it with a real clock
    return body.encode(), {
        "Content-Type": "application/json",
        "User-Agent": "Seapost",
        "webhook-id": delivery.token,
        "webhook-timestamp": str(int(sent_at.timestamp())),
        "webhook-signature": standardwebhooks.Webhook(secret_of(webhook)).sign(delivery.token, sent_at, body),
    }


def _payload(form: Format, delivery: WebhookDelivery) -> dict[str, Any]:
    if form == Format.STANDARD:
        return {"type": delivery.type, "timestamp": delivery.created_at.isoformat(), "data": delivery.data}
    link = f"\n{settings().url}/games/{delivery.data['game']}" if "game" in delivery.data else ""
    words = delivery.text.replace("@", "@\N{ZERO WIDTH SPACE}")  # no mention, even in a chat that only mimics these two
    if form == Format.DISCORD:
        words = re.sub(r"[\\*_~`|<>#\[\]:-]", r"\\\g<0>", words)
        return {"content": words + link, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    words = words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return {"text": words + link, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
