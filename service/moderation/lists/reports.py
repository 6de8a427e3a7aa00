"""The queue of reports. No moderator sees those that concern them, so a reporter need not fear one."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Select, or_, select

from service.base.database import MAX_ID, db
from service.base.paging import Page, page_of
from service.moderation.lists.game_details import Talk, talk_of
from service.moderation.lists.queries import PAGE_SIZE, Named, expect_one_of, games_named, newest_first, people_named
from service.moderation.models import Report, ReportStatus
from service.moderation.own_games import OwnGames
from service.moderation.permissions import find_row, own_games_of
from service.scenarios.models import Upload, Visibility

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
    may_unpublish: bool
    private_scenario: str | None  # its file while the report is open, if its author has made it private since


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
    report = find_report(own_games_of(moderator_id), report_id)
    talk: Sequence[Talk] = ()
    if report.game_id:
        # N events hold at most N messages, so the reported one is always in this page.
        talk = talk_of(moderator_id, report.game_id, (report.seq or 0) + MESSAGES_AROUND, 2 * MESSAGES_AROUND).items
    upload = db.session.scalar(select(Upload).where(Upload.slug == report.scenario_slug, ~Upload.withheld))
    is_shared = upload is not None and upload.visibility != Visibility.PRIVATE
    source = upload.source if upload and not is_shared and report.status == ReportStatus.OPEN else None
    return Case(_rows([report])[0], talk[::-1], is_shared, upload is not None, source)


def find_report(own: OwnGames, report_id: int, *, lock: bool = False) -> Report:
    """One that is closed to the moderator does not exist for them, so that they cannot probe for it."""
    is_open = 0 < report_id <= MAX_ID and own.may_judge(report_id)
    return find_row(Report, report_id if is_open else 0, "report", lock=lock)


def reports_for(moderator_id: int) -> Select[Any]:
    return select(Report).where(own_games_of(moderator_id).open_reports)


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
