from datetime import datetime
from enum import StrEnum

from sqlalchemy import JSON, ForeignKey, String
from sqlalchemy.orm import Mapped, mapped_column

from service.base.database import Model


class Visibility(StrEnum):
    PRIVATE = "private"
    LINK = "link"  # for anyone who has the slug
    PUBLIC = "public"  # listed for all


class Upload(Model):
    __tablename__ = "scenarios"

    id: Mapped[int] = mapped_column(primary_key=True)
    slug: Mapped[str] = mapped_column(unique=True)
    owner_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    visibility: Mapped[str] = mapped_column(String, index=True)
    withheld: Mapped[bool] = mapped_column(default=False)  # a moderator has ended its sharing
    source: Mapped[str] = mapped_column(deferred=True)  # fit to play; empty while there has only been a draft
    draft: Mapped[str | None] = mapped_column(deferred=True)  # a later text with problems, for its owner alone
    created_at: Mapped[datetime]

    # Copied from the source, so that a list reads no scenario.
    name: Mapped[str]
    about: Mapped[str]
    fewest_players: Mapped[int]
    most_players: Mapped[int]
    points: Mapped[int]
    twists: Mapped[list[str]] = mapped_column(JSON)


class WithheldScenario(Model):
    """What a moderator unpublished, so that it is known again after its upload is deleted."""

    __tablename__ = "withheld_scenarios"

    digest: Mapped[str] = mapped_column(primary_key=True)
