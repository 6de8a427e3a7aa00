"""Addresses that get no mail, and those whose mail has begun to bounce."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy.orm import Mapped, mapped_column

from service.base.database import Model, db


class SuppressionReason(StrEnum):
    HARD_BOUNCE = "hard-bounce"
    SOFT_BOUNCE = "soft-bounce"
    COMPLAINT = "complaint"
    ASKED = "asked"


class Suppression(Model):
    """Mail is stopped once `stopped_at` is set. Until then the row counts soft bounces."""

    __tablename__ = "mail_stops"

    address: Mapped[str] = mapped_column(primary_key=True)
    why: Mapped[str]
    remark: Mapped[str]  # what the other side said
    noted_at: Mapped[datetime]
    bad_days: Mapped[int] = mapped_column(default=0)
    stopped_at: Mapped[datetime | None]


def suppression_of(address: str) -> Suppression | None:
    suppression = db.session.get(Suppression, address)
    return suppression if suppression and suppression.stopped_at else None
