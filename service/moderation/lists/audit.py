"""Reading the audit log, and exporting it."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from typing import Any

from sqlalchemy import or_, select

from service.base.database import db
from service.base.paging import Page, page_of
from service.moderation.lists.queries import (
    PAGE_SIZE,
    Named,
    contains,
    games_named,
    newest_first,
    people_named,
    search_words,
)
from service.moderation.models import AuditEntry
from service.moderation.permissions import own_games_of

EXPORT_BATCH = 500
COLUMNS = ("id", "when", "who", "what", "target", "game", "person", "why", "before", "after")

# Also after a separator, since a spreadsheet that expects another one than ours cuts the line there.
_OPENS_A_FORMULA = re.compile(r"""(^|[;,\t\r\n])(?=[\s"\u200b-\u200f\ufeff]*[=+\-@＝＋－＠])""")


@dataclass(frozen=True)
class AuditFilter:
    search: str | None = None  # a part of the target or the reason
    act: str | None = None
    actor_id: int | None = None
    user_id: int | None = None
    game_id: str | None = None
    since: date | None = None  # days in UTC, both included
    until: date | None = None


@dataclass(frozen=True)
class AuditRow:
    id: int
    at: datetime
    actor: Named
    act: str
    target: str
    game: Named | None
    person: Named | None
    reason: str
    before: Mapping[str, Any]
    after: Mapping[str, Any]


def list_audit(
    moderator_id: int, wanted: AuditFilter, cursor: int | None = None, size: int = PAGE_SIZE
) -> Page[AuditRow]:
    """Newest first."""
    own = own_games_of(moderator_id)
    exact = {name: value for name in ("act", "actor_id", "user_id", "game_id") if (value := getattr(wanted, name))}
    query = select(AuditEntry).filter_by(**exact).where(own.open_audit)
    if words := search_words(wanted.search):
        query = query.where(or_(contains(AuditEntry.target, words), contains(AuditEntry.reason, words)))
    if wanted.since:
        query = query.where(AuditEntry.created_at >= datetime.combine(wanted.since, time.min, UTC))
    if wanted.until:
        query = query.where(AuditEntry.created_at <= datetime.combine(wanted.until, time.max, UTC))
    entries = db.session.scalars(newest_first(query, AuditEntry.id, cursor, size)).all()
    return page_of(_rows(entries), size, lambda row: row.id)


def acts_in_audit(moderator_id: int) -> Sequence[str]:
    acts = select(AuditEntry.act).where(own_games_of(moderator_id).open_audit)
    return db.session.scalars(acts.distinct().order_by(AuditEntry.act)).all()


def actors_in_audit(moderator_id: int) -> list[Named]:
    """Also those who are moderators no longer."""
    actors = select(AuditEntry.actor_id).where(own_games_of(moderator_id).open_audit).distinct()
    return sorted(people_named(db.session.scalars(actors)).values(), key=lambda actor: actor.name)


def audit_csv(moderator_id: int, wanted: AuditFilter) -> Iterator[str]:
    """All that fits, a batch at a time. A wrong role or filter is refused before the first line."""
    first = list_audit(moderator_id, wanted, size=EXPORT_BATCH)

    def lines(page: Page[AuditRow]) -> Iterator[str]:
        yield "\ufeff" + _line(COLUMNS)  # the mark tells a spreadsheet that this is UTF-8
        while True:
            yield "".join(_line(_cells(row)) for row in page.items)
            if page.next is None:
                return
            page = list_audit(moderator_id, wanted, page.next, EXPORT_BATCH)

    return lines(first)


def _cells(row: AuditRow) -> tuple[object, ...]:
    game, person = row.game.id if row.game else "", row.person.name if row.person else ""
    before, after = (" | ".join(f"{key}: {value}" for key, value in facts.items()) for facts in (row.before, row.after))
    return row.id, row.at.isoformat(), row.actor.name, row.act, row.target, game, person, row.reason, before, after


def _line(cells: Sequence[object]) -> str:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(_OPENS_A_FORMULA.sub(r"\1'", str(cell)) for cell in cells)
    return line.getvalue()


def _rows(entries: Sequence[AuditEntry]) -> list[AuditRow]:
    people = people_named(who for entry in entries for who in (entry.actor_id, entry.user_id))
    games = games_named(entry.game_id for entry in entries)
    return [
        AuditRow(
            entry.id,
            entry.created_at,
            people[entry.actor_id],
            entry.act,
            entry.target,
            games.get(entry.game_id),
            people.get(entry.user_id),
            entry.reason,
            entry.before,
            entry.after,
        )
        for entry in entries
    ]
