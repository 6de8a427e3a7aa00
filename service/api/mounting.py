"""Puts the API on an app, and leaves the app's other paths alone."""

from flask import Flask, Response, request
from flask.json.provider import DefaultJSONProvider

from service.api import cors
from service.api.admin import games as admin_games
from service.api.admin import lists, mail, people, players
from service.api.document import Api
from service.api.language import answer_language
from service.api.limits import Buckets
from service.api.live import views as live
from service.api.problems import routing_problem
from service.api.views import (
    account,
    board,
    games,
    health,
    history,
    leagues,
    manual,
    metrics,
    moves,
    pictures,
    review,
    scenarios,
    seeks,
    steps,
    tokens,
    workshop,
)


class _JsonInOrder(DefaultJSONProvider):
    sort_keys = False  # seats stay in turn order, and hexes in reading order


def mount_api(app: Flask) -> None:
    app.json = _JsonInOrder(app)
    app.extensions["seapost.buckets"] = Buckets()
    api = Api(app)
    for views in (games, moves, board, history, live, steps, review, pictures, scenarios, workshop, account, tokens):
        api.add(views.routes)
    for views in (seeks, leagues, players, lists, admin_games, people, mail):
        api.add(views.routes)
    app.register_blueprint(health.routes)
    app.register_blueprint(metrics.routes)
    app.register_blueprint(manual.routes)
    app.before_request(lambda: (cors.preflight() or routing_problem()) if _is_for_the_api() else None)
    app.after_request(_guarded)


def _is_for_the_api() -> bool:
    return request.path == "/api" or request.path.startswith("/api/")


def _guarded(response: Response) -> Response:
    if _is_for_the_api():
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Cache-Control"] = "private, no-cache"  # answers hold hands
        response.vary.update(("Authorization", "Accept-Language"))
        response.headers.setdefault("Content-Language", answer_language())
        cors.open_to_all_origins(response)
    return response
