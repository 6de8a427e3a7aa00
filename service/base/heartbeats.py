"""When the worker, the scheduler and the receiver last ran."""

from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Mapped, mapped_column

from service.base.database import Model, db
from service.base.runtime import now

SWEEP = "sweep"  # the worker's
SCHEDULER = "scheduler"
RECEIVER = "receiver"
SCHEDULER_HEARTBEAT_SECONDS = 30  # it has no other reason to write, so it does so seldom


class Heartbeat(Model):
    __tablename__ = "pulses"

    name: Mapped[str] = mapped_column(primary_key=True)
    at: Mapped[datetime]


def last_beat(name: str) -> datetime | None:
    return db.session.scalar(select(Heartbeat.at).filter_by(name=name))


def beat(name: str) -> datetime | None:
    """Inside a transaction. Returns the beat before this one, which no other process then sees."""
    heartbeat = db.session.get(Heartbeat, name, with_for_update=True)
    if heartbeat is None:
        db.session.add(Heartbeat(name=name, at=now()))
        return None
    before, heartbeat.at = heartbeat.at, max(now(), heartbeat.at)
    return before
