"""`/healthz`, for whatever starts or watches the service. It needs no token."""

from functools import cache
from importlib.resources import files

from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from flask import Blueprint, Response, jsonify

from service.api.problems import ApiFailure, problem_for
from service.base.database import db
from service.base.heartbeats import SWEEP, last_beat
from service.moderation.lists.health import late_before

routes = Blueprint("health", __name__)
routes.register_error_handler(Exception, problem_for)


@routes.get("/healthz")
def get_health() -> Response:
    if MigrationContext.configure(db.session.connection()).get_current_revision() != _newest_revision():
        raise ApiFailure("not_ready", "The database does not fit this version of Seapost. Run `seapost migrate`.")
    return jsonify(status="ok")


@routes.get("/healthz/worker")
def get_worker_health() -> Response:
    """Apart from `/healthz`, since a web process without a worker still takes moves and must get traffic."""
    healthy, seen_at = get_health(), last_beat(SWEEP)
    if seen_at is None or seen_at < late_before():
        since = f"since {seen_at:%Y-%m-%d %H:%M} UTC" if seen_at else "yet"
        raise ApiFailure("not_ready", f"No worker has run {since}, so no mail is sent or read, and no one times out.")
    return healthy


@cache
def _newest_revision() -> str | None:
    return ScriptDirectory(str(files("migrations"))).get_current_head()
