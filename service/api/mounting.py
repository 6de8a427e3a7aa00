"""Puts the API on an app, and leaves the app's other paths alone."""

from flask import Flask, Response, request
from flask.json.provider import DefaultJSONProvider

from service.api.document import Api
from service.api.problems import routing_problem
from service.api.views import account, games, health, history, moves, pictures, scenarios, workshop


class _JsonInOrder(DefaultJSONProvider):
    sort_keys = False  # seats stay in turn order, and hexes in reading order


def mount_api(app: Flask) -> None:
    app.json = _JsonInOrder(app)
    api = Api(app)
    for views in (games, moves, history, pictures, scenarios, workshop, account):
        api.register_blueprint(views.routes)
    app.register_blueprint(health.routes)
    app.before_request(lambda: routing_problem() if _is_for_the_api() else None)
    app.after_request(_guarded)


def _is_for_the_api() -> bool:
    return request.path == "/api" or request.path.startswith("/api/")


def _guarded(response: Response) -> Response:
    if _is_for_the_api():
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Cache-Control"] = "private, no-cache"  # answers hold hands
        response.vary.add("Authorization")
    return response
