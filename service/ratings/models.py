"""Whoever changes one of these rows holds the lock `ratings`."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from service.base.database import BigId, Model
from service.ratings.scale import PROVISIONAL_GAMES, Skill


class RatedResult(Model):
    """Results are rated in the order of their ids."""

    __tablename__ = "rated_results"

    id: Mapped[int] = mapped_column(BigId, primary_key=True)
    game_id: Mapped[str] = mapped_column(unique=True)
    created_at: Mapped[datetime]
    voided_at: Mapped[datetime | None]

    changes: Mapped[list["RatingChange"]] = relationship(back_populates="result", order_by="RatingChange.person_id")


class RatingChange(Model):
    """One person's part in a result."""

    __tablename__ = "rating_changes"
    __table_args__ = (Index(None, "person_id", "result_id"),)

    result_id: Mapped[int] = mapped_column(ForeignKey("rated_results.id"), primary_key=True)
    # Not `user_id`, which would delete the row with their account. The others' ratings rest on it.
    person_id: Mapped[int] = mapped_column(primary_key=True)
    place: Mapped[int]  # among those who are rated, from 1
    is_substitute: Mapped[bool]
    gave_up: Mapped[bool]  # they resigned, left or timed out
    cards_given: Mapped[dict[str, Any]]  # in trades, less those received, by the other person's id
    mu_before: Mapped[float]
    sigma_before: Mapped[float]
    mu: Mapped[float]
    sigma: Mapped[float]

    result: Mapped[RatedResult] = relationship(back_populates="changes")

    @property
    def before(self) -> Skill:
        return Skill(self.mu_before, self.sigma_before)

    @property
    def after(self) -> Skill:
        return Skill(self.mu, self.sigma)


class Rating(Model):
    """What the results come to. Only someone with a result that stands has one."""

    __tablename__ = "ratings"
    __table_args__ = (Index(None, "is_bot", "rating", "user_id", "games"),)  # all that the list needs

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    is_bot: Mapped[bool]
    rating: Mapped[int]
    games: Mapped[int]

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES
