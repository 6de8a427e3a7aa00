from datetime import datetime, timedelta

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from service.accounts.models import User
from service.base.database import BigId, Model

SEEK_LASTS = timedelta(days=14)

_NEVER_REUSED = {"sqlite_autoincrement": True}  # an old mail must not name a new row


class Seek(Model):
    """A wish for a game. Whoever seats or withdraws one deletes it, holding its row's lock."""

    __tablename__ = "seeks"
    __table_args__ = (Index(None, "is_bot", "rated", "players", "turn_seconds", "rating"), _NEVER_REUSED)

    id: Mapped[int] = mapped_column(BigId, primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    scenario: Mapped[str | None]  # None for any
    players: Mapped[int]
    turn_seconds: Mapped[float]
    pace: Mapped[str]  # it only sets the seeker's own orders, so it need not fit the others'
    rated: Mapped[bool]
    least_reliability: Mapped[float]
    bots_at: Mapped[datetime | None]  # from when bots may fill the table
    created_at: Mapped[datetime]
    due_at: Mapped[datetime] = mapped_column(index=True)
    setbacks: Mapped[int] = mapped_column(default=0)

    # The seeker's, as they were at the last look.
    is_bot: Mapped[bool]
    rating: Mapped[int]
    reliability: Mapped[float]

    user: Mapped[User] = relationship()
    offers: Mapped[list["SeatOffer"]] = relationship(
        back_populates="seek", cascade="all, delete-orphan", order_by="SeatOffer.id"
    )

    @property
    def lapses_at(self) -> datetime:
        return self.created_at + SEEK_LASTS


class SeatOffer(Model):
    """A seat at an existing table, of which a seeker has been told. It is not kept for them."""

    __tablename__ = "seat_offers"
    __table_args__ = (_NEVER_REUSED,)

    id: Mapped[int] = mapped_column(BigId, primary_key=True)
    seek_id: Mapped[int] = mapped_column(ForeignKey("seeks.id"), index=True)
    game_id: Mapped[str]
    seat: Mapped[str | None]  # to take over from a bot; None for an open seat in a lobby

    seek: Mapped[Seek] = relationship(back_populates="offers")
