"""The Prometheus metrics. All comes from the database, so every web process answers for the whole service."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from prometheus_client.core import GaugeMetricFamily
from sqlalchemy import SQLColumnExpression, func, select

from service.base.backlogs import Backlog
from service.base.database import db
from service.base.heartbeats import RECEIVER, SCHEDULER, SWEEP, last_beat
from service.base.queries import unindexed
from service.base.runtime import now
from service.delivery.inbox import IncomingMail, MailStatus
from service.delivery.outbox import DeliveryStatus, OutgoingMail
from service.games.models import Channel, Game, LogEntry, Player, Status
from service.opponents.backlogs import backlogs

RECENT = timedelta(minutes=5)

_OF_EACH_QUEUE: list[tuple[str, str, Callable[[Backlog], float]]] = [
    ("queue_oldest_age_seconds", "The age of a queue's oldest item; 0 for none.", lambda each: each.age_seconds),
    ("queue_stuck", "Items that failed, and are set back or set aside.", lambda each: each.stuck_count),
    ("queue_refused", "Items of the last day that were refused.", lambda each: each.refused),
    ("queue_in_trouble", "1 while a whole queue stands still.", lambda each: int(each.trouble is not None)),
]


def figures() -> Iterator[GaugeMetricFamily]:
    """Each reads the end of an index, a few minutes of one, or at most `MOST_COUNTED` rows."""
    queues = {backlog.queue: backlog for backlog in backlogs()}
    yield from _ages(queues)
    lengths = {name: backlog.waiting for name, backlog in queues.items()} | {"kept": queues["inbox"].stuck_count}
    yield _by("queue", "queue_length", "Work that waits, counted up to 1,000.", lengths)
    for name, about, figure in _OF_EACH_QUEUE:
        yield _by("queue", name, about, {queue: figure(backlog) for queue, backlog in queues.items()})
    heartbeats = {"worker": last_beat(SWEEP), "scheduler": last_beat(SCHEDULER), "receiver": last_beat(RECEIVER)}
    seen = {part: at.timestamp() if at else 0 for part, at in heartbeats.items()}
    yield _by("part", "last_seen_timestamp_seconds", "When a part was last at work; 0 for never.", seen)
    moves = _recent(LogEntry.created_at, LogEntry.channel, Channel)
    yield _by("channel", "recent_moves", "Moves of the last five minutes.", moves)
    outgoing = _recent(OutgoingMail.created_at, OutgoingMail.status, DeliveryStatus)
    yield _by("status", "recent_mails_out", "Mails queued in the last five minutes.", outgoing)
    incoming = _recent(IncomingMail.received_at, IncomingMail.fate, MailStatus)
    yield _by("fate", "recent_mails_in", "Mails received in the last five minutes.", incoming)


def _ages(queues: dict[str, Backlog]) -> Iterator[GaugeMetricFamily]:
    yield _age("oldest_unsent_mail", "the oldest mail that should have gone", queues["outbox"].age_seconds)
    yield _age("oldest_unread_mail", "the oldest mail that waits to be read", queues["inbox"].age_seconds)
    in_play = select(Game.id).where(Game.id == Player.game_id, unindexed(Game.status) == Status.PLAYING).exists()
    overdue = select(Player.deadline).where(Player.deadline <= now(), in_play).order_by(Player.deadline)
    seconds = (now() - (db.session.scalar(overdue.limit(1)) or now())).total_seconds()
    yield _age("oldest_overdue_deadline", "the oldest deadline that has passed with no time-out", max(0, seconds))
    what = "the oldest bot's move, reminder or deadline that waits for a worker"
    yield _age("oldest_due_game", what, queues["games"].age_seconds)


def _age(name: str, what: str, seconds: float) -> GaugeMetricFamily:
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
