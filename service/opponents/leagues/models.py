from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from service.accounts.models import User
from service.base.database import BigId, Model
from service.games.models import Membership


class League(Model):
    """One season. Whoever changes it, its members or its scores holds this row's lock."""

    __tablename__ = "leagues"

    id: Mapped[int] = mapped_column(BigId, primary_key=True)
    maker_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    name: Mapped[str]
    season: Mapped[int]
    status: Mapped[str]  # as a game's
    scenario: Mapped[str]
    table_size: Mapped[int]
    games_each: Mapped[int]
    turn_seconds: Mapped[float]
    pace: Mapped[str]
    rated: Mapped[bool]
    created_at: Mapped[datetime]
    due_at: Mapped[datetime | None] = mapped_column(index=True)  # when its lobby is next looked at
    next_season_id: Mapped[int | None]

    maker: Mapped[User] = relationship()
    members: Mapped[list["Member"]] = relationship(back_populates="league", order_by="Member.id")

    @property
    def joined(self) -> list["Member"]:
        return [member for member in self.members if member.standing == Membership.JOINED]

    @property
    def invited(self) -> list["Member"]:
        return [member for member in self.members if member.standing == Membership.INVITED]

    def member(self, user_id: int) -> "Member | None":
        return next((member for member in self.members if member.person_id == user_id), None)


class Member(Model):
    __tablename__ = "league_members"

    id: Mapped[int] = mapped_column(BigId, primary_key=True)
    league_id: Mapped[int] = mapped_column(ForeignKey("leagues.id"), index=True)
    # Not `user_id`, which would delete the row with their account. The others' standings rest on it.
    person_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    standing: Mapped[str]  # as a player's
    told_at: Mapped[datetime | None]  # when they were last mailed the standings

    league: Mapped[League] = relationship(back_populates="members")
    person: Mapped[User] = relationship(lazy="joined", innerjoin=True)
