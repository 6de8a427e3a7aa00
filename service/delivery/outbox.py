"""Mail that is owed. A row says what about, and commits with its cause; the words are found when it is sent."""

import secrets
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from service.base.database import BigId, Model, db, nudge_after_commit
from service.base.runtime import Job, now


class DeliveryStatus(StrEnum):
    QUEUED = "queued"
    SENT = "sent"
    DROPPED = "dropped"  # it had nothing left to say
    FAILED = "failed"


class OutgoingMail(Model):
    __tablename__ = "letters"
    __table_args__ = (
        Index(None, "status", "due_at"),
        Index(None, "status", "id"),
        Index(None, "kind", "id"),
        Index(None, "user_id", "id"),
        Index(None, "game_id", "user_id"),
        Index(None, "created_at", "status"),
    )

    id: Mapped[int] = mapped_column(BigId, primary_key=True)
    token: Mapped[str] = mapped_column(unique=True)  # makes its Message-ID, which a retry keeps
    kind: Mapped[str]
    user_id: Mapped[int]
    game_id: Mapped[str | None]
    data: Mapped[dict[str, Any]]
    status: Mapped[str]
    attempts: Mapped[int] = mapped_column(default=0)
    setbacks: Mapped[int] = mapped_column(default=0)  # the attempts that failed for this letter alone
    created_at: Mapped[datetime]
    due_at: Mapped[datetime]
    finished_at: Mapped[datetime | None]
    subject: Mapped[str | None]
    text: Mapped[str | None] = mapped_column(deferred=True)  # as sent: it shows a hand, but never the reply key
    remark: Mapped[str | None]  # why it was retried, dropped or given up


def queue_mail(
    kind: str, user_id: int, game_id: str | None = None, *, not_before: datetime | None = None, **data: Any
) -> OutgoingMail:
    letter = OutgoingMail(
        token=secrets.token_hex(12),
        kind=kind,
        user_id=user_id,
        game_id=game_id,
        data=data,
        status=DeliveryStatus.QUEUED,
        created_at=now(),
        due_at=not_before or now(),
    )
    db.session.add(letter)
    nudge_after_commit(Job.OUTBOX)
    return letter
