"""Indexes on other rooms' tables that only pruning needs."""

from sqlalchemy import Index, text

from service.accounts.models import ReplyKey, SignIn, SignInLink
from service.base.idempotency import IdempotencyRecord
from service.base.rate_limits import RateLimitUse
from service.delivery.inbox import IncomingMail
from service.delivery.mailbox import MailboxMail
from service.delivery.outbox import OutgoingMail
from service.delivery.webhooks.models import WebhookDelivery

_HAS_TEXT = text("text IS NOT NULL")
_HAS_RAW = text("raw IS NOT NULL")

# A mail leaves these with its body, so that no round walks over the years that are pruned already.
Index("ix_letters_with_a_body", OutgoingMail.finished_at, sqlite_where=_HAS_TEXT, postgresql_where=_HAS_TEXT)
Index("ix_arrivals_with_a_body", IncomingMail.received_at, sqlite_where=_HAS_RAW, postgresql_where=_HAS_RAW)

Index(None, ReplyKey.created_at)
Index(None, MailboxMail.created_at)
Index(None, RateLimitUse.expires_at)
Index(None, SignInLink.expires_at)
Index(None, SignIn.expires_at)
Index(None, IdempotencyRecord.created_at)
Index(None, WebhookDelivery.created_at)
