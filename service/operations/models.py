"""Indexes on other rooms' tables that only pruning needs."""

from sqlalchemy import Index, text

from service.accounts.models import ReplyKey, SignIn, SignInLink
from service.api.models import KeptAnswer
from service.base.outbox import Letter
from service.base.rate_limits import Use
from service.inbox.models import Arrival
from service.letters.models import MailboxMail
from service.webhooks.models import Call

_HAS_TEXT = text("text IS NOT NULL")
_HAS_RAW = text("raw IS NOT NULL")

# A mail leaves these with its body, so that no round walks over the years that are pruned already.
Index("ix_letters_with_a_body", Letter.finished_at, sqlite_where=_HAS_TEXT, postgresql_where=_HAS_TEXT)
Index("ix_arrivals_with_a_body", Arrival.received_at, sqlite_where=_HAS_RAW, postgresql_where=_HAS_RAW)

Index(None, ReplyKey.created_at)
Index(None, MailboxMail.created_at)
Index(None, Use.expires_at)
Index(None, SignInLink.expires_at)
Index(None, SignIn.expires_at)
Index(None, KeptAnswer.created_at)
Index(None, Call.created_at)
