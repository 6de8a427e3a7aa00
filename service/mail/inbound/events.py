"""Bounces and complaints that a provider posts, since it returns none by mail.

Each is written out as the report that a mail server would have sent, so it is stored, judged and acted on like one.
"""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import select

from service.accounts.users import user_at
from service.base.database import db
from service.base.tokens import digest_of
from service.delivery.outbox import DeliveryStatus, OutgoingMail
from service.mail.outgoing.mime import POSTMARK_METADATA, message_id_of
from service.mail.parsing.parts import one_line

MAX_VALUE_LENGTH = 2000

# The status that stands for a provider's own class. The far server's words count before it.
_POSTMARK_STATUSES = {
    "HardBounce": "5.1.1",
    "BadEmailAddress": "5.1.3",
    "SoftBounce": "5.2.1",
    "ManuallyDeactivated": "5.2.1",
    "DnsError": "5.4.4",
    "Transient": "4.0.0",
    "Blocked": "5.7.1",
    "DMARCPolicy": "5.7.1",
    "SpamNotification": "5.7.1",
    "VirusNotification": "5.7.1",
    "SMTPApiError": "5.0.0",
    "Unknown": "5.0.0",
}
_MAILGUN_STATUSES = {"suppress-bounce": "5.2.1", "suppress-unsubscribe": "5.2.1", "espblock": "5.7.1"}


@dataclass(frozen=True)
class ProviderEvent:
    id: str  # the same when the provider posts it again
    message_id: str  # of our mail
    is_complaint: bool = False
    status: str = ""  # RFC 3463. One of class 4 means that the provider is still trying
    answer: str = ""

    def as_report(self) -> bytes:
        if self.is_complaint:
            form, fields = "feedback-report", ["Feedback-Type: abuse"]
        else:
            action = "delayed" if self.status.startswith("4") else "failed"
            form = "delivery-status"
            fields = [f"Action: {action}", f"Status: {self.status}", f"Diagnostic-Code: smtp; {self.answer}"]
        headers = [
            "From: MAILER-DAEMON",
            f"Message-ID: <{digest_of(self.id)}@provider.invalid>",
            f"In-Reply-To: {self.message_id}",
            f"Content-Type: message/{form}; charset=utf-8",
        ]
        return "\r\n".join([*headers, "", *fields, ""]).encode()


def postmark_event(body: Any) -> ProviderEvent | None:
    """None for a record that is no bad news, such as a delivery."""
    kind = text_at(body, "Type")
    if kind != "SpamComplaint" and kind not in _POSTMARK_STATUSES:
        return None
    token = text_at(body, "Metadata", POSTMARK_METADATA) or _token_of(text_at(body, "Email"), text_at(body, "Subject"))
    return ProviderEvent(
        f"postmark {text_at(body, 'ID')} {text_at(body, 'MessageID')} {kind}",
        message_id_of(token),
        is_complaint=kind == "SpamComplaint",
        status=_POSTMARK_STATUSES.get(kind, ""),
        answer=text_at(body, "Details"),
    )


def mailgun_event(data: Any) -> ProviderEvent | None:
    event, reason = text_at(data, "event"), text_at(data, "reason")
    if event not in ("failed", "complained"):
        return None
    said = (text_at(data, "delivery-status", name) for name in ("code", "enhanced-code", "message", "description"))
    return ProviderEvent(
        f"mailgun {text_at(data, 'id')} {text_at(data, 'timestamp')}",
        f"<{text_at(data, 'message', 'headers', 'message-id').strip('<>')}>",
        is_complaint=event == "complained" or reason == "suppress-complaint",
        status=_MAILGUN_STATUSES.get(reason, "5.0.0") if text_at(data, "severity") == "permanent" else "4.0.0",
        answer=" ".join(filter(None, said)),
    )


def text_at(value: Any, *path: str) -> str:
    """A string or number deep in JSON, on one line. Empty if it is missing."""
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return one_line(str(value)[:MAX_VALUE_LENGTH]) if isinstance(value, str | int | float) else ""


def _token_of(address: str, subject: str) -> str:
    """Of a mail that left without metadata, before the webhook was set up."""
    user = user_at(address.lower())
    if user is None:
        return ""
    sent = select(OutgoingMail.token).filter_by(
        user_id=user.id, to_address=None, subject=subject.partition(" [#")[0], status=DeliveryStatus.SENT
    )
    return db.session.scalar(sent.order_by(OutgoingMail.id.desc()).limit(1)) or ""
