"""A line of the log for each move, time-out and mail. It is made from the rows, so only what commits is logged."""

import logging
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import event
from sqlalchemy.orm import Session, SessionTransaction
from sqlalchemy.orm.attributes import get_history

from service.base.database import db
from service.delivery.inbox import IncomingMail
from service.delivery.outbox import OutgoingMail
from service.games.events import TimedOut
from service.games.models import LogEntry
from service.games.writing import entry_listeners

_PENDING = "seapost.journal"

log = logging.getLogger(__name__)


class LogLine(NamedTuple):
    message: str
    facts: dict[str, Any]


def log_activity() -> None:
    """For every app of this process."""
    if not event.contains(db.session, "after_flush", _note_mail):
        event.listen(db.session, "after_flush", _note_mail)
        event.listen(db.session, "after_commit", _tell)
        event.listen(db.session, "after_soft_rollback", _take_back)
        event.listen(db.session, "after_transaction_end", _clear)
        entry_listeners.add(_note_entries)


def _lines_of_mail(session: Session) -> Iterator[LogLine]:
    for row in session.dirty:
        if isinstance(row, OutgoingMail) and _has_changed(row, "status", "attempts"):
            about = {"letter": row.id, "kind": row.kind, "user": row.user_id, "game": row.game_id}
            yield LogLine("mail out", about | {"status": row.status, "retries": row.attempts})
        elif isinstance(row, IncomingMail) and _has_changed(row, "fate"):
            about = {"arrival": row.id, "way": row.way_in, "user": row.user_id, "game": row.game_id}
            yield LogLine("mail in", about | {"fate": row.fate})


def _lines_of_entry(entry: LogEntry) -> Iterator[LogLine]:
    where = {"game": entry.game_id, "seq": entry.seq}
    if entry.line:
        verb = entry.line.split()[1]  # after the seat; the rest may name cards
        yield LogLine("move", where | {"seat": entry.seat, "verb": verb, "channel": entry.channel})
    for logged in entry.events:
        if logged["type"] == TimedOut.type:
            yield LogLine("time-out", where | {"seat": logged["seat"]})


def _has_changed(row: OutgoingMail | IncomingMail, *columns: str) -> bool:
    return any(get_history(row, column).has_changes() for column in columns)


def _note_mail(session: Session, flush: object) -> None:
    _note(session, _lines_of_mail(session))


def _note_entries(entries: Sequence[LogEntry]) -> None:
    _note(db.session(), (line for entry in entries for line in _lines_of_entry(entry)))


def _note(session: Session, lines: Iterator[LogLine]) -> None:
    if log.isEnabledFor(logging.INFO):
        savepoint = session.get_nested_transaction()
        session.info.setdefault(_PENDING, []).extend((savepoint, line) for line in lines)


def _tell(session: Session) -> None:
    if not session.in_nested_transaction():
        for _, line in session.info.pop(_PENDING, ()):
            log.info(line.message, extra={"facts": line.facts})


def _take_back(session: Session, undone: SessionTransaction) -> None:
    if pending := session.info.get(_PENDING):
        pending[:] = [(savepoint, line) for savepoint, line in pending if not _is_within(savepoint, undone)]


def _is_within(inner: SessionTransaction | None, outer: SessionTransaction) -> bool:
    return inner is not None and (inner is outer or _is_within(inner.parent, outer))


def _clear(session: Session, ended: SessionTransaction) -> None:
    if ended.parent is None:
        session.info.pop(_PENDING, None)
