# mypy: allow-untyped-decorators
"""Looking at the scenarios that a caller can play."""

from collections.abc import Callable

from flask import Response

import rules
from rules.scenarios.option_menu import options_for
from service.api.access import caller
from service.api.blueprint import Blueprint
from service.api.language import answer_wording
from service.api.schemas.scenarios import ScenarioPageSchema, ShelfQuery, WholeScenarioSchema
from service.base.paging import Page
from service.base.responses import made_unless_unchanged, svg_answer, unless_unchanged
from service.pictures.drawing import scenario_svg
from service.pictures.png import scenario_png
from service.scenarios import catalogue

routes = Blueprint("scenarios", "List scenarios and look at them.")

_may_be_unchanged = routes.alt_response(304, description="`If-None-Match` names the file's `ETag`.")


@routes.get("/scenarios")
@routes.arguments(ShelfQuery, location="query", as_kwargs=True)
@routes.response(200, ScenarioPageSchema)
def list_scenarios(after: int, limit: int = 100, shelf: str | None = None) -> Page[catalogue.Listed]:
    """List the shipped scenarios, then your own and the public ones"""
    return catalogue.list_scenarios(caller().user_id, after, limit, shelf)


@routes.get("/scenarios/<slug>")
@routes.response(200, WholeScenarioSchema)
def get_scenario(slug: str) -> dict[str, object]:
    """Get a scenario, with its text and the options that a game of it takes"""
    listed, scenario = catalogue.find_scenario(slug, caller().user_id), scenario_at(slug)
    options = [option._asdict() for option in options_for(scenario)]
    return {**vars(listed), "source": scenario.source, "options": options}


@routes.get("/scenarios/<slug>/scenario.toml")
@routes.response(200, {"type": "string"}, content_type="application/toml")
@_may_be_unchanged
def download_scenario(slug: str) -> Response:
    """Download a scenario as a file"""
    response = Response(catalogue.source_of(slug, caller().user_id), mimetype="application/toml")
    response.headers.set("Content-Disposition", "attachment", filename=f"{slug}.toml")
    return unless_unchanged(response)


@routes.get("/scenarios/<slug>/board.svg")
@routes.response(200, {"type": "string"}, content_type="image/svg+xml")
@_may_be_unchanged
def get_scenario_svg(slug: str) -> Response:
    """Get a scenario's board as SVG"""
    return _picture(slug, lambda scenario: svg_answer(scenario_svg(scenario, answer_wording())))


@routes.get("/scenarios/<slug>/board.png")
@routes.response(200, {"type": "string", "format": "binary"}, content_type="image/png")
@_may_be_unchanged
def get_scenario_png(slug: str) -> Response:
    """Get a scenario's board as PNG"""
    return _picture(slug, lambda scenario: Response(scenario_png(scenario, answer_wording()), mimetype="image/png"))


def _picture(slug: str, draw: Callable[[rules.Scenario], Response]) -> Response:
    scenario = scenario_at(slug)
    return made_unless_unchanged((scenario.source, answer_wording().language), lambda: draw(scenario))


def scenario_at(slug: str) -> rules.Scenario:
    return rules.read_scenario(catalogue.source_of(slug, caller().user_id))
