from datetime import datetime

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from service.base.database import BigId, Frozen, Model
from service.games.review.findings import Findings

SPECTATORS = 0  # in place of a player's id


class Review(Model):
    """One game as reviewed for one reader. It all follows from the log, so a row that is deleted is made again."""

    __tablename__ = "reviews"
    __table_args__ = (UniqueConstraint("game_id", "player_id"),)

    id: Mapped[int] = mapped_column(BigId, primary_key=True)
    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"))
    player_id: Mapped[int]
    findings: Mapped[Findings] = mapped_column(Frozen(Findings))
    is_asked_for: Mapped[bool]
    due_at: Mapped[datetime | None] = mapped_column(index=True)  # None once it is complete or has failed
    worked_at: Mapped[datetime | None] = mapped_column(index=True)
    setbacks: Mapped[int] = mapped_column(default=0)  # failed tries, in a row
    failed_at: Mapped[datetime | None] = mapped_column(index=True)
