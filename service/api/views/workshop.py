# mypy: allow-untyped-decorators
"""Making, changing and trying out scenarios."""

from collections.abc import Sequence

from flask import Response, jsonify, url_for

from service.api.access import caller
from service.api.blueprint import Blueprint
from service.api.idempotency import once, once_if_long
from service.api.schemas.requests import KeyHeader
from service.api.schemas.scenarios import (
    PlaytestReportSchema,
    PlaytestSchema,
    SavedScenarioSchema,
    SharingSchema,
    SourceSchema,
    UploadSchema,
    VerdictSchema,
)
from service.api.views.scenarios import scenario_at
from service.scenarios import uploads
from service.scenarios.catalogue import Listed
from service.scenarios.checking import check_file
from service.scenarios.models import Visibility

routes = Blueprint("workshop", "Make, share and try out your own scenarios.")

_SAVED = SavedScenarioSchema()
_REPORT = PlaytestReportSchema()


@routes.post("/scenarios")
@routes.arguments(UploadSchema, as_kwargs=True)
@routes.arguments(KeyHeader, location="headers", as_kwargs=True)
@routes.response(201, SavedScenarioSchema)
def upload_scenario(
    source: str, file_format: str | None = None, visibility: str = Visibility.PRIVATE, key: str | None = None
) -> Response:
    """Upload a scenario file or a Pioneers map

    It is private unless you say otherwise. If it is refused, `problems` names all that is wrong with it.
    """
    verdict = check_file(source, file_format)
    scenario = verdict.fit_scenario()
    return once(
        key, lambda: _created(uploads.upload_scenario(caller().user_id, scenario, visibility), verdict.warnings)
    )


@routes.post("/scenarios/check")
@routes.arguments(SourceSchema, as_kwargs=True)
@routes.arguments(KeyHeader, location="headers", as_kwargs=True)
@routes.response(200, VerdictSchema)
def check_scenario(source: str, file_format: str | None = None, key: str | None = None) -> Response:
    """Check a file without saving it"""
    return once_if_long(key, lambda: _checked(source, file_format))


def _checked(source: str, file_format: str | None) -> Response:
    verdict = check_file(source, file_format)
    stored = verdict.scenario.source if verdict.scenario else None
    return jsonify(
        ok=not verdict.problems, problems=verdict.problems_as_json(), warnings=verdict.warnings, source=stored
    )


@routes.post("/scenarios/<slug>/copy")
@routes.response(201, SavedScenarioSchema)
def copy_scenario(slug: str) -> Response:
    """Make a private copy of any scenario that you can see"""
    return _created(uploads.copy_scenario(caller().user_id, slug))


@routes.put("/scenarios/<slug>")
@routes.arguments(UploadSchema, as_kwargs=True)
@routes.response(200, SavedScenarioSchema)
def replace_scenario(slug: str, source: str, file_format: str | None = None, visibility: str | None = None) -> Response:
    """Replace the text of your scenario

    Games that were made from it keep the text that they had.
    """
    verdict = check_file(source, file_format)
    listed = uploads.change_scenario(caller().user_id, slug, verdict.fit_scenario(), visibility)
    return _saved(listed, verdict.warnings)


@routes.patch("/scenarios/<slug>")
@routes.arguments(SharingSchema, as_kwargs=True)
@routes.response(200, SavedScenarioSchema)
def share_scenario(slug: str, visibility: str) -> Response:
    """Say who can see your scenario"""
    return _saved(uploads.change_scenario(caller().user_id, slug, visibility=visibility))


@routes.delete("/scenarios/<slug>")
@routes.response(204)
def delete_scenario(slug: str) -> None:
    """Delete your scenario

    Games that were made from it go on.
    """
    uploads.delete_scenario(caller().user_id, slug)


@routes.post("/scenarios/<slug>/playtest")
@routes.arguments(PlaytestSchema, as_kwargs=True)
@routes.arguments(KeyHeader, location="headers", as_kwargs=True)
@routes.response(200, PlaytestReportSchema)
def playtest_scenario(slug: str, games: int, players: int | None = None, key: str | None = None) -> Response:
    """Let bots play a scenario for a few seconds"""

    def play() -> Response:
        return jsonify(_REPORT.dump(uploads.playtest_for(caller().user_id, scenario_at(slug), games, players)))

    return once_if_long(key, play)


def _saved(listed: Listed, warnings: Sequence[str] = ()) -> Response:
    return jsonify(_SAVED.dump({**vars(listed), "warnings": warnings}))


def _created(listed: Listed, warnings: Sequence[str] = ()) -> Response:
    response = _saved(listed, warnings)
    response.status_code, response.location = 201, url_for("scenarios.get_scenario", slug=listed.slug)
    return response
