# mypy: allow-untyped-decorators
"""Players' routes for reporting and blocking."""

from typing import Any

from service.accounts import blocks
from service.accounts.models import User
from service.api.access import caller
from service.api.admin import schemas
from service.api.blueprint import Blueprint
from service.api.schemas.requests import PageQuery
from service.base.paging import Page
from service.moderation import reporting
from service.moderation.models import Report

routes = Blueprint("reports", "Report or block someone.")


def _target(body: dict[str, Any]) -> reporting.Target:
    return reporting.find_target(caller().user_id, *map(body.get, ("game", "seq", "seat", "scenario")))


@routes.post("/reports")
@routes.arguments(schemas.NewReportSchema, example={"game": "ID", "seq": 12, "reason": "This is abusive."})
@routes.response(201, schemas.FiledReportSchema)
def file_report(body: dict[str, Any]) -> Report:
    """Report a message, a player or a shared scenario to the moderators"""
    return reporting.file_report(caller().user_id, _target(body), body["reason"])


@routes.get("/reports")
@routes.arguments(PageQuery, location="query", as_kwargs=True)
@routes.response(200, schemas.FiledReportPageSchema)
def list_your_reports(after: int, limit: int = 50) -> Page[Report]:
    """List your reports and their answers, newest first"""
    return reporting.reports_by(caller().user_id, before=after or None, size=limit)


@routes.post("/blocks")
@routes.arguments(schemas.NewBlockSchema, example={"game": "ID", "seat": "blue"})
@routes.response(201, schemas.BlockedSchema)
def block_person(body: dict[str, Any]) -> User:
    """Block a player: no invitations from them, no open table with them, and none of their talk"""
    return reporting.block_accused(caller().user_id, _target(body))


@routes.get("/blocks")
@routes.response(200, schemas.BlockedPageSchema)
def list_blocks() -> Page[User]:
    """List those whom you block"""
    return Page(blocks.blocked_people(caller().user_id), None)


@routes.delete("/blocks/<int:person>")
@routes.response(204)
def unblock_person(person: int) -> None:
    """Stop blocking someone"""
    blocks.unblock(caller().user_id, person)
