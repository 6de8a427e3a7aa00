"""Addresses that get no mail, and those whose mail has begun to bounce."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Mapped, mapped_column

from service.base.database import Model, db
from service.base.tokens import derived_name

CONCEALED = "deleted:"  # opens the digest that stands for the address of a deleted account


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


_BY_ADDRESS = select(Suppression).where(Suppression.address.in_([bindparam("plain"), bindparam("concealed")]))


def suppression_of(address: str) -> Suppression | None:
    suppression = find_suppression(address)
    return suppression if suppression and suppression.stopped_at else None


def find_suppression(address: str, *, lock: bool = False) -> Suppression | None:
    """Also one that only counts soft bounces."""
    query = _BY_ADDRESS.with_for_update() if lock else _BY_ADDRESS
    found: Suppression | None = db.session.scalar(query, {"plain": address, "concealed": concealed(address)})
    return found


def concealed(address: str) -> str:
    return CONCEALED + derived_name("stopped address", address)


def forget_address(address: str) -> None:
    """A stop goes on working, but no longer says whose it is."""
    suppression = find_suppression(address, lock=True)
    if suppression and suppression.stopped_at:
        suppression.address, suppression.remark = concealed(address), "The account was deleted."
    elif suppression:
        db.session.delete(suppression)
