"""Check the worker, the scheduler and the queues."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from service.base.backlogs import Backlog, late_before
from service.base.heartbeats import SCHEDULER, SWEEP, last_beat
from service.base.queries import MOST_COUNTED
from service.base.redaction import without_secrets
from service.moderation.permissions import expect_moderator
from service.opponents.backlogs import backlogs


@dataclass(frozen=True)
class Part:
    name: str
    is_well: bool
    remark: str
    seen_at: datetime | None = None


def health(moderator_id: int) -> list[Part]:
    expect_moderator(moderator_id)
    return [
        _heartbeat_health("Worker", SWEEP, "No mail is sent or read, and no one times out."),
        _heartbeat_health("Scheduler", SCHEDULER, "The worker sweeps by itself meanwhile, a little later."),
        *map(queue_health, backlogs()),
    ]


def _heartbeat_health(name: str, heartbeat: str, consequence: str) -> Part:
    seen_at = last_beat(heartbeat)
    if seen_at and seen_at >= late_before():
        return Part(name, True, "Running.", seen_at)
    return Part(name, False, f"{'It has stopped' if seen_at else 'It has never run'}. {consequence}", seen_at)


def queue_health(backlog: Backlog) -> Part:
    sentences = [backlog.trouble, backlog.cause and _sentence(backlog.cause), backlog.warning, _size(backlog)]
    if backlog.refused:
        sentences.append(f"Refused within a day: {_count(backlog.refused)}.")
    if backlog.stuck:
        sentences.append(f"Stuck: {_count(backlog.stuck_count)}.")
        sentences += [_sentence(f"{item.name[0].upper()}{item.name[1:]}: {item.reason}") for item in backlog.stuck]
    name = "IMAP" if backlog.queue == "imap" else backlog.queue.capitalize()
    return Part(name, backlog.is_well, without_secrets(" ".join(filter(None, sentences))))


def _size(backlog: Backlog) -> str:
    if not backlog.waiting:
        return "Nothing waits."
    return f"Waiting: {_count(backlog.waiting)}, the oldest for {timedelta(seconds=int(backlog.age_seconds))}."


def _count(number: int) -> str:
    return f"at least {number:,}" if number == MOST_COUNTED else str(number)


def _sentence(words: str) -> str:
    return f"{words[:400].rstrip('. ')}."
