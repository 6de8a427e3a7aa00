from datetime import datetime
from enum import StrEnum

from sqlalchemy import Index, select
from sqlalchemy.orm import Mapped, mapped_column

from service.base.database import BigId, Model, db


class Fate(StrEnum):
    UNREAD = "unread"
    RAN = "ran"
    REFUSED = "refused"
    IGNORED = "ignored"
    KEPT = "kept"  # it made our code fail, and waits for a moderator


class Arrival(Model):
    """A mail that came in. It is stored before it is acknowledged, and once however often it is delivered."""

    __tablename__ = "arrivals"
    __table_args__ = (Index(None, "fate", "id"),)

    id: Mapped[int] = mapped_column(BigId, primary_key=True)
    fingerprint: Mapped[str] = mapped_column(unique=True)
    way_in: Mapped[str]
    envelope_sender: Mapped[str | None]  # "" is the null sender
    envelope_recipient: Mapped[str | None]
    sender: Mapped[str]
    raw: Mapped[bytes | None] = mapped_column(deferred=True)
    user_id: Mapped[int | None] = mapped_column(index=True)  # whose key it carries
    game_id: Mapped[str | None] = mapped_column(index=True)
    received_at: Mapped[datetime]
    fate: Mapped[str]
    remark: Mapped[str | None]


def has_unread_reply(game_id: str, stored_by: datetime) -> bool:
    unread = select(Arrival.id).where(
        Arrival.game_id == game_id, Arrival.fate == Fate.UNREAD, Arrival.received_at <= stored_by
    )
    return db.session.scalar(unread.limit(1)) is not None
