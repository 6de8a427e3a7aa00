"""Acting once on what is sent twice: a request with its key, a form, a reply to one mail."""

from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from service.base.database import Model, db
from service.base.runtime import now
from service.base.tokens import digest_of

KEPT_FOR = timedelta(days=7)


class IdempotencyRecord(Model):
    """It commits with the change that it stands for, and may hold the answer that a repeat gets."""

    __tablename__ = "kept_answers"

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    key_digest: Mapped[str] = mapped_column(primary_key=True)
    request_digest: Mapped[str] = mapped_column(default="")
    status: Mapped[int] = mapped_column(default=0)
    headers: Mapped[dict[str, Any]] = mapped_column(default=dict)
    body: Mapped[bytes] = mapped_column(default=b"")  # compressed
    created_at: Mapped[datetime]
    expires_at: Mapped[datetime] = mapped_column(index=True)


def earlier_use(user_id: int, key: str) -> IdempotencyRecord | None:
    record = db.session.get(IdempotencyRecord, (user_id, digest_of(key)))
    return record if record and record.expires_at >= now() else None


def claim(user_id: int, key: str, lasts: timedelta = KEPT_FOR) -> tuple[IdempotencyRecord, bool]:
    """The key's record, and whether this is its first use. Call it inside the transaction, before acting.

    A twin that is under way waits here, loses the race for the row, and runs again as a repeat.
    """
    record = db.session.get(IdempotencyRecord, (user_id, digest_of(key)))
    if record and record.expires_at >= now():
        return record, False
    if record:
        release(record)
    record = IdempotencyRecord(user_id=user_id, key_digest=digest_of(key), created_at=now(), expires_at=now() + lasts)
    db.session.add(record)
    db.session.flush()
    return record, True


def release(record: IdempotencyRecord) -> None:
    """Free the key, because nothing came of its use."""
    db.session.delete(record)
    db.session.flush()
