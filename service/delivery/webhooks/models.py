from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from service.base.database import BigId, Model


class Topic(StrEnum):
    WAITING = "game.waiting"
    INVITED = "game.invited"
    OFFERED = "game.offered"
    FINISHED = "game.finished"


PING = "ping"  # every webhook takes it


class Format(StrEnum):
    STANDARD = "standard"
    DISCORD = "discord"
    SLACK = "slack"


class Webhook(Model):
    """Whoever changes a webhook or its deliveries holds this row's lock. Adding a delivery needs none."""

    __tablename__ = "webhooks"

    id: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    url: Mapped[str]
    format: Mapped[str]
    types: Mapped[list[Any]]
    created_at: Mapped[datetime]
    busy_until: Mapped[datetime | None]  # a sender's claim
    failures: Mapped[int] = mapped_column(default=0)  # in a row
    failing_since: Mapped[datetime | None]
    switched_off_at: Mapped[datetime | None]


class WebhookDelivery(Model):
    """One message to one webhook, however many tries it takes."""

    __tablename__ = "webhook_calls"
    __table_args__ = (Index(None, "status", "due_at"),)

    id: Mapped[int] = mapped_column(BigId, primary_key=True)
    token: Mapped[str]  # its `webhook-id`, which a retry keeps
    webhook_id: Mapped[str] = mapped_column(ForeignKey("webhooks.id", ondelete="CASCADE"), index=True)
    type: Mapped[str]
    data: Mapped[dict[str, Any]]
    text: Mapped[str]  # the same in words, for a chat
    status: Mapped[str]
    attempts: Mapped[int] = mapped_column(default=0)
    created_at: Mapped[datetime] = mapped_column(index=True)
    due_at: Mapped[datetime]
    tried_at: Mapped[datetime | None]
    answer: Mapped[int | None]  # the HTTP status of the last try
    remark: Mapped[str | None]  # why it was retried, dropped or given up


class Feed(Model):
    """Counts the changes to one person's games. The row stays locked until the commit, so numbers appear in order."""

    __tablename__ = "feeds"

    user_id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    count: Mapped[int]


class FeedItem(Model):
    """The last change to one of those games."""

    __tablename__ = "feed_items"
    __table_args__ = (Index(None, "user_id", "number"),)

    game_id: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(primary_key=True)
    number: Mapped[int]
