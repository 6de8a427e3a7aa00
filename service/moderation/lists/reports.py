"""The queue of reports. No moderator sees those about themselves, so a reporter need not fear one."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Select, or_, select

from service.base.database import db
from service.base.errors import NotFound
from service.base.paging import Page, page_of
from service.moderation.lists.game_details import Talk, talk_of
from service.moderation.lists.queries import PAGE_SIZE, Named, expect_one_of, games_named, newest_first, people_named
from service.moderation.models import Report, ReportStatus
from service.moderation.permissions import MAX_ID, expect_moderator
from service.scenarios.models import Upload

MESSAGES_AROUND = 6


@dataclass(frozen=True)
class ReportRow:
    id: int
    at: datetime
    status: str
    subject: str
    reporter: Named
    accused: Named | None
    game: Named | None
    seq: int | None
    scenario: str | None
    quote: str | None
    words: str
    answer: str | None
    closed_by: Named | None


@dataclass(frozen=True)
class Case:
    report: ReportRow
    talk: Sequence[Talk]  # around the time of it, oldest first
    is_scenario_shared: bool


def list_reports(
    moderator_id: int,
    *,
    state: str | None = None,
    user_id: int | None = None,
    game_id: str | None = None,
    cursor: int | None = None,
    size: int = PAGE_SIZE,
) -> Page[ReportRow]:
    """Newest first. With `user_id`, those by that person and those about them."""
    expect_moderator(moderator_id)
    query = reports_for(moderator_id)
    if state:
        expect_one_of(state, tuple(ReportStatus), "state of a report")
        query = query.where(Report.status == state)
    if user_id:
        query = query.where(or_(Report.accused_id == user_id, Report.reporter_id == user_id))
    if game_id:
        query = query.where(Report.game_id == game_id)
    reports = db.session.scalars(newest_first(query, Report.id, cursor, size)).all()
    return page_of(_rows(reports), size, lambda row: row.id)


def case_of(moderator_id: int, report_id: int) -> Case:
    expect_moderator(moderator_id)
    wanted = reports_for(moderator_id).where(Report.id == report_id)
    report = db.session.scalar(wanted) if 0 < report_id <= MAX_ID else None
    if report is None:
        raise NotFound("no_such_report", "No report has this number.")
    talk: Sequence[Talk] = ()
    if report.game_id:
        # N events hold at most N messages, so the reported one is always in this page.
        talk = talk_of(moderator_id, report.game_id, (report.seq or 0) + MESSAGES_AROUND, 2 * MESSAGES_AROUND).items
    shared = select(Upload.id).where(Upload.slug == report.scenario_slug, ~Upload.withheld)
    return Case(_rows([report])[0], talk[::-1], db.session.scalar(shared) is not None)


def reports_for(moderator_id: int) -> Select[Any]:
    return select(Report).where(Report.accused_id.is_distinct_from(moderator_id))


def _rows(reports: Sequence[Report]) -> list[ReportRow]:
    people = people_named(who for each in reports for who in (each.reporter_id, each.accused_id, each.closed_by_id))
    games = games_named(report.game_id for report in reports)
    return [
        ReportRow(
            report.id,
            report.created_at,
            report.status,
            report.subject,
            people[report.reporter_id],
            people.get(report.accused_id),
            games.get(report.game_id),
            report.seq,
            report.scenario_slug,
            report.quote,
            report.words,
            report.answer,
            people.get(report.closed_by_id),
        )
        for report in reports
    ]
