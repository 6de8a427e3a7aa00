"""The queue of outgoing mail. A row commits with its cause, and its text is rendered when it is sent."""

import secrets
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from rules.state.codec import decoder_for, encode
from service.accounts.models import User
from service.base.database import BigId, Model, db, nudge_after_commit, partial_index
from service.base.runtime import Job, now
from service.delivery.mail_types import MAIL_TYPES, MailBody

# Remarks that say how a queued mail stands.
UNDER_WAY = "It is being sent."  # it stays if the worker dies
SERVER_DOWN = "The mail server cannot be used: "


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
        partial_index("ix_letters_with_a_body", "finished_at", where="text IS NOT NULL"),  # what is left to prune
        partial_index("ix_letters_with_a_remark", "status", "id", where="remark IS NOT NULL"),
    )

    id: Mapped[int] = mapped_column(BigId, primary_key=True)
    token: Mapped[str] = mapped_column(unique=True)  # makes its Message-ID, which a retry keeps
    kind: Mapped[str]
    user_id: Mapped[int]
    game_id: Mapped[str | None]
    type: Mapped[str]  # of its body
    data: Mapped[dict[str, Any]]  # its body, until a sent mail is pruned
    to_address: Mapped[str | None]  # where it is not the user's own
    is_answer: Mapped[bool]  # its reader asked for it, so it goes even after `stop`
    in_reply_to: Mapped[str | None]  # the Message-ID that it answers
    status: Mapped[str]
    attempts: Mapped[int] = mapped_column(default=0)
    setbacks: Mapped[int] = mapped_column(default=0)  # the attempts that failed for this mail alone
    created_at: Mapped[datetime]
    due_at: Mapped[datetime]
    finished_at: Mapped[datetime | None]
    subject: Mapped[str | None]
    text: Mapped[str | None] = mapped_column(deferred=True)  # as sent: it shows a hand, but never the reply key
    remark: Mapped[str | None]  # why it was retried, dropped or given up

    @property
    def body(self) -> MailBody:
        body_type: Any = MAIL_TYPES[self.type]
        body: MailBody = decoder_for(body_type)(self.data)
        return body

    @property
    def address(self) -> str:
        return (self.to_address or db.session.get_one(User, self.user_id).email).lower()


def queue_mail(
    body: MailBody,
    user_id: int,
    game_id: str | None = None,
    *,
    not_before: datetime | None = None,
    to_address: str | None = None,
    is_answer: bool = False,
    in_reply_to: str | None = None,
) -> OutgoingMail:
    mail = OutgoingMail(
        token=secrets.token_hex(12),
        kind=body.kind,
        user_id=user_id,
        game_id=game_id,
        type=body.type,
        data=encode(body),
        to_address=to_address,
        is_answer=is_answer,
        in_reply_to=in_reply_to,
        status=DeliveryStatus.QUEUED,
        created_at=now(),
        due_at=not_before or now(),
    )
    db.session.add(mail)
    if mail.due_at <= now():  # a later one goes with a sweep
        nudge_after_commit(Job.OUTBOX)
    return mail
