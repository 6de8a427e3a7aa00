"""How much happened on each of the last days."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from sqlalchemy import ColumnElement, SQLColumnExpression, Text, cast, func, literal, select, union_all

from service.base.database import Instant, db
from service.base.runtime import now
from service.delivery.inbox import IncomingMail
from service.delivery.outbox import OutgoingMail
from service.games.events import TimedOut
from service.games.models import Channel, Game, LogEntry
from service.moderation.permissions import expect_moderator

DAYS = 28


@dataclass(frozen=True)
class Trend:
    name: str
    days: Sequence[date]  # in UTC, ending today
    counts: Sequence[int]


def trends(moderator_id: int) -> list[Trend]:
    expect_moderator(moderator_id)
    days = [now().astimezone(UTC).date() - timedelta(days=ago) for ago in reversed(range(DAYS))]
    spans = union_all(*map(_span, days)).cte("spans")

    def daily(instant: SQLColumnExpression[datetime], *conditions: ColumnElement[bool]) -> Any:
        """A count over a range of an index for each day, which is many times faster than grouping the rows."""
        within = (instant >= spans.c.begins, instant < spans.c.ends)
        return select(func.count()).where(*within, *conditions).correlate(spans).scalar_subquery()

    is_a_time_out = cast(LogEntry.events, Text).contains(f'"type": "{TimedOut.type}"')
    counted = {
        "New games": daily(Game.created_at),
        "Moves": daily(LogEntry.created_at, LogEntry.channel.in_(list(Channel))),
        "Time-outs": daily(LogEntry.created_at, LogEntry.channel.is_(None), is_a_time_out),
        "Mail out": daily(OutgoingMail.created_at),
        "Mail in": daily(IncomingMail.received_at),
    }
    rows = db.session.execute(select(*counted.values()).select_from(spans).order_by(spans.c.begins)).all()
    return [Trend(name, days, counts) for name, counts in zip(counted, zip(*rows, strict=True), strict=True)]


def _span(day: date) -> Any:
    begins = datetime.combine(day, time(), UTC)
    return select(literal(begins, Instant).label("begins"), literal(begins + timedelta(days=1), Instant).label("ends"))
