"""Mailgun's proof that a request is its own. The signature covers a time and a token, but not the mail."""

import hashlib
import hmac
from datetime import timedelta

from sqlalchemy import delete

from service.base.database import db, transactional
from service.base.errors import Unauthorised
from service.base.runtime import now
from service.delivery.inbox import SpentToken

MAX_AGE = timedelta(hours=9)  # Mailgun tries again for eight


def expect_signed(signing_key: str, timestamp: bytes, token: bytes, signature: bytes) -> None:
    expected = hmac.new(signing_key.encode(), timestamp + token, "sha256").hexdigest()
    if not (token and hmac.compare_digest(expected.encode(), signature.lower())):
        raise Unauthorised("bad_signature", "The signature does not fit SEAPOST_MAILGUN_SIGNING_KEY.")
    is_a_time = timestamp.isdigit() and len(timestamp) <= 12
    if not is_a_time or abs(now().timestamp() - int(timestamp)) > MAX_AGE.total_seconds():
        raise Unauthorised("bad_signature", "The signature is too old, or this machine's clock is wrong.")


@transactional
def spend_token(token: bytes, raw: bytes) -> None:
    """A token is good for one mail, however often that is sent."""
    db.session.execute(delete(SpentToken).where(SpentToken.spent_at < now() - 2 * MAX_AGE))
    digest, mail_digest = hashlib.sha256(token).hexdigest(), hashlib.sha256(raw).hexdigest()
    spent = db.session.get(SpentToken, digest)
    if spent is None:
        db.session.add(SpentToken(digest=digest, mail_digest=mail_digest, spent_at=now()))
    elif spent.mail_digest != mail_digest:
        raise Unauthorised("bad_signature", "This signature has been used for another mail.")
