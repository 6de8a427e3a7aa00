# mypy: allow-untyped-decorators
"""The scenarios that a caller can play."""

from typing import Any

from flask import Response, jsonify

from service.api.access import caller
from service.api.blueprint import Blueprint
from service.api.idempotency import once
from service.api.schemas.answers import ScenarioPageSchema, ScenarioSchema
from service.api.schemas.requests import KeyHeader, UploadSchema
from service.scenarios import catalogue

routes = Blueprint("scenarios", "List scenarios and upload your own.")


@routes.get("/scenarios")
@routes.response(200, ScenarioPageSchema)
def list_scenarios() -> Response:
    """List the shipped scenarios and your uploads"""
    return jsonify(items=[_shown(listed) for listed in catalogue.list_scenarios(caller().user_id)], next=None)


@routes.post("/scenarios")
@routes.arguments(UploadSchema, as_kwargs=True)
@routes.arguments(KeyHeader, location="headers", as_kwargs=True)
@routes.response(201, ScenarioSchema)
def upload_scenario(source: str, key: str | None = None) -> Response:
    """Upload a scenario file

    Only you can make games from it. If it is refused, `problems` names all that is wrong with it.
    """
    return once(key, lambda: _created(catalogue.upload_scenario(caller().user_id, source)))


def _created(listed: catalogue.Listed) -> Response:
    response = jsonify(_shown(listed))
    response.status_code = 201
    return response


def _shown(listed: catalogue.Listed) -> dict[str, Any]:
    scenario = listed.scenario
    return {
        "slug": listed.slug,
        "name": scenario.name,
        "about": scenario.about,
        "players": scenario.players,
        "points": scenario.points,
        "twists": [twist.name for twist in scenario.twists],
        "shipped": listed.shipped,
    }
