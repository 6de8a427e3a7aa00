# mypy: allow-untyped-decorators
"""What a moderator reads."""

from typing import Any

from flask import Response, jsonify, stream_with_context

from service.api.admin import filters
from service.api.admin.blueprint import AdminBlueprint, moderator_id
from service.api.game_json import show_event
from service.api.schemas.answers import EventPageSchema
from service.base.paging import Page
from service.moderation.lists import (
    arranged,
    audit,
    game_details,
    games,
    health,
    mail,
    overview,
    people,
    reports,
    suppressions,
    trends,
)
from service.moderation.lists.queries import PAGE_SIZE

routes = AdminBlueprint("admin lists", "Find games, people, reports and mail, and read the audit log.")


@routes.reading("/admin/overview")
def get_work_list() -> overview.WorkList:
    """Get what waits for a moderator"""
    return overview.work_list(moderator_id())


@routes.reading("/admin/health")
def list_parts() -> Page[health.Part]:
    """See whether each part of the service is at work"""
    return Page(health.health(moderator_id()), None)


@routes.reading("/admin/trends")
def list_trends() -> Page[trends.Trend]:
    """Count games, moves, time-outs and mail by day"""
    return Page(trends.trends(moderator_id()), None)


@routes.reading("/admin/games", filters.GamesQuery)
def search_games(**query: Any) -> Page[games.GameRow]:
    """Search all games"""
    return games.list_games(moderator_id(), **query)


@routes.reading("/admin/games/<game>")
def get_table(game: str) -> game_details.Table:
    """Get a game's seats and clocks"""
    return game_details.table_of(moderator_id(), game)


@routes.get("/admin/games/<game>/events")
@routes.arguments(filters.Paged, location="query", as_kwargs=True)
@routes.response(200, EventPageSchema)
def list_public_events(game: str, **query: Any) -> Response:
    """List a game's events as a spectator sees them, newest first"""
    page = game_details.log_of(moderator_id(), game, **query)
    return jsonify(items=[show_event(logged) for logged in page.items], next=page.next)


@routes.reading("/admin/games/<game>/messages", filters.Paged)
def list_messages(game: str, **query: Any) -> Page[game_details.Talk]:
    """List a game's talk, hidden messages too"""
    return game_details.talk_of(moderator_id(), game, **query)


@routes.reading("/admin/arranged", filters.Paged)
def list_suspicions(**query: Any) -> Page[arranged.Suspicion]:
    """List the pairs of accounts whose rated games look arranged"""
    return arranged.list_suspicions(moderator_id(), **query)


@routes.reading("/admin/people", filters.PeopleQuery)
def search_people(**query: Any) -> Page[people.PersonRow]:
    """Search all people"""
    return people.list_people(moderator_id(), **query)


@routes.reading("/admin/people/<int:person>")
def get_profile(person: int) -> people.Profile:
    """Get a person's addresses and reliability"""
    return people.profile_of(moderator_id(), person)


@routes.reading("/admin/people/<int:person>/notes", filters.Paged)
def list_notes(person: int, **query: Any) -> Page[people.NoteRow]:
    """List the notes on a person"""
    return people.notes_on(moderator_id(), _known(person), **query)


@routes.reading("/admin/people/<int:person>/sanctions", filters.Paged)
def list_sanctions(person: int, **query: Any) -> Page[people.SanctionRow]:
    """List a person's sanctions"""
    return people.sanctions_of(moderator_id(), _known(person), **query)


def _known(person: int) -> int:
    return people.profile_of(moderator_id(), person).person.id


@routes.reading("/admin/reports", filters.ReportsQuery)
def search_reports(**query: Any) -> Page[reports.ReportRow]:
    """List the reports, but for those that concern you or your games"""
    return reports.list_reports(moderator_id(), **query)


@routes.reading("/admin/reports/<int:report>")
def get_case(report: int) -> reports.Case:
    """Get a report with the talk around it"""
    return reports.case_of(moderator_id(), report)


@routes.reading("/admin/letters", filters.OutgoingMailQuery)
def search_letters(**query: Any) -> Page[mail.MailRow]:
    """See what became of outgoing mail"""
    return mail.outgoing_mail(moderator_id(), **query)


@routes.reading("/admin/arrivals", filters.IncomingMailQuery)
def search_arrivals(**query: Any) -> Page[mail.MailRow]:
    """See what became of incoming mail"""
    return mail.incoming_mail(moderator_id(), **query)


@routes.reading("/admin/suppressions", filters.SuppressionsQuery)
def search_suppressions(**query: Any) -> Page[suppressions.StopRow]:
    """List the addresses to which no mail goes"""
    return suppressions.list_suppressions(moderator_id(), **query)


@routes.reading("/admin/audit", filters.AuditPageQuery)
def search_audit_log(cursor: int | None = None, size: int = PAGE_SIZE, **query: Any) -> Page[audit.AuditRow]:
    """Read the audit log, newest first"""
    return audit.list_audit(moderator_id(), audit.AuditFilter(**query), cursor, size)


@routes.get("/admin/audit.csv")
@routes.arguments(filters.AuditQuery, location="query", as_kwargs=True)
@routes.response(200, {"type": "string"}, content_type="text/csv")
def export_audit_log(**query: Any) -> Response:
    """Export the audit log"""
    lines = audit.audit_csv(moderator_id(), audit.AuditFilter(**query))
    return Response(stream_with_context(lines), mimetype="text/csv")
