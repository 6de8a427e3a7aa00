"""The Prometheus metrics. All comes from the database, so every web process answers for the whole service."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from prometheus_client.core import GaugeMetricFamily
from sqlalchemy import Select, SQLColumnExpression, func, select

from service.base.database import db
from service.base.heartbeats import SCHEDULER, SWEEP, last_beat
from service.base.queries import count_of, unindexed
from service.base.runtime import now
from service.delivery.inbox import IncomingMail, MailStatus
from service.delivery.outbox import DeliveryStatus, OutgoingMail
from service.delivery.webhooks.models import WebhookDelivery
from service.games.models import Channel, Game, LogEntry, Player, Status

RECENT = timedelta(minutes=5)


def figures() -> Iterator[GaugeMetricFamily]:
    """Each reads the end of an index, a few minutes of one, or at most `MOST_COUNTED` rows."""
    yield from _ages()
    waiting = {
        "outbox": select(OutgoingMail.id).filter_by(status=DeliveryStatus.QUEUED),
        "inbox": select(IncomingMail.id).filter_by(fate=MailStatus.UNREAD),
        "kept": select(IncomingMail.id).filter_by(fate=MailStatus.KEPT),
        "games": select(Game.id).where(Game.due_at <= now()),
        "webhooks": select(WebhookDelivery.id).filter_by(status=DeliveryStatus.QUEUED),
    }
    lengths = {name: count_of(rows) for name, rows in waiting.items()}
    yield _by("queue", "queue_length", "Work that waits, counted up to 1,000.", lengths)
    heartbeats = {"worker": last_beat(SWEEP), "scheduler": last_beat(SCHEDULER)}
    seen = {part: at.timestamp() if at else 0 for part, at in heartbeats.items()}
    yield _by("part", "last_seen_timestamp_seconds", "When a part was last at work; 0 for never.", seen)
    moves = _recent(LogEntry.created_at, LogEntry.channel, Channel)
    yield _by("channel", "recent_moves", "Moves of the last five minutes.", moves)
    outgoing = _recent(OutgoingMail.created_at, OutgoingMail.status, DeliveryStatus)
    yield _by("status", "recent_mails_out", "Mails queued in the last five minutes.", outgoing)
    incoming = _recent(IncomingMail.received_at, IncomingMail.fate, MailStatus)
    yield _by("fate", "recent_mails_in", "Mails received in the last five minutes.", incoming)


def _ages() -> Iterator[GaugeMetricFamily]:
    # A mail that is delayed on purpose is not late until it is due. One that was tried is late from the start.
    due = select(OutgoingMail.due_at).filter_by(status=DeliveryStatus.QUEUED).order_by(OutgoingMail.due_at)
    tried = select(OutgoingMail.created_at).where(
        OutgoingMail.status == DeliveryStatus.QUEUED, OutgoingMail.remark.is_not(None)
    )
    yield _age("oldest_unsent_mail", "the oldest mail that should have gone", due, tried.order_by(OutgoingMail.id))
    unread = select(IncomingMail.received_at).filter_by(fate=MailStatus.UNREAD).order_by(IncomingMail.id)
    yield _age("oldest_unread_mail", "the oldest mail that waits to be read", unread)
    in_play = select(Game.id).where(Game.id == Player.game_id, unindexed(Game.status) == Status.PLAYING).exists()
    overdue = select(Player.deadline).where(Player.deadline <= now(), in_play).order_by(Player.deadline)
    yield _age("oldest_overdue_deadline", "the oldest deadline that has passed with no time-out", overdue)
    due_games = select(Game.due_at).where(Game.due_at <= now()).order_by(Game.due_at)
    yield _age("oldest_due_game", "the oldest bot's move, reminder or deadline that waits for a worker", due_games)


def _age(name: str, what: str, *oldest_first: Select[Any]) -> GaugeMetricFamily:
    moments = [db.session.scalar(query.limit(1)) for query in oldest_first]
    seconds = max([0, *((now() - moment).total_seconds() for moment in moments if moment)])
    return GaugeMetricFamily(f"seapost_{name}_age_seconds", f"The age of {what}; 0 for none.", value=seconds)


def _recent(
    moment: SQLColumnExpression[datetime], kind: SQLColumnExpression[Any], kinds: type[StrEnum]
) -> dict[str, int]:
    rows = select(unindexed(kind).label("kind")).where(moment > now() - RECENT).subquery()
    counts = dict(db.session.execute(select(rows.c.kind, func.count()).group_by(rows.c.kind)).all())
    return {str(name): counts.get(name, 0) for name in kinds}


def _by(label: str, name: str, about: str, values: dict[str, Any]) -> GaugeMetricFamily:
    family = GaugeMetricFamily(f"seapost_{name}", about, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
