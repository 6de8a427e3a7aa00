"""`/healthz`, for whatever starts or watches the service. It needs no token."""

from functools import cache
from importlib.resources import files
from typing import Any

from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from flask import Blueprint, Response, jsonify

from service.api.problems import ApiFailure, problem_for
from service.base.backlogs import Backlog, late_before
from service.base.database import db
from service.base.heartbeats import SWEEP, last_beat
from service.opponents.backlogs import backlogs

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
    get_health()
    seen_at, queues = last_beat(SWEEP), backlogs()
    figures = {backlog.queue: _figures(backlog) for backlog in queues}
    troubles = [backlog.trouble for backlog in queues if backlog.trouble]
    if seen_at is None or seen_at < late_before():
        since = f"since {seen_at:%Y-%m-%d %H:%M} UTC" if seen_at else "yet"
        troubles = [f"No worker has run {since}, so no mail is sent or read, and no one times out."]
    if troubles:
        raise ApiFailure("not_ready", " ".join(troubles), queues=figures)
    return jsonify(status="ok" if all(backlog.is_well for backlog in queues) else "degraded", queues=figures)


def _figures(backlog: Backlog) -> dict[str, Any]:
    """Another server's words may name an address, so they are left to the dashboard and `seapost doctor`."""
    return {
        "waiting": backlog.waiting,
        "oldest_age_seconds": round(backlog.age_seconds),
        "refused": backlog.refused,
        "stuck_count": backlog.stuck_count,
        "stuck": [item.name for item in backlog.stuck],
        "trouble": backlog.trouble or backlog.warning,
    }


@cache
def _newest_revision() -> str | None:
    return ScriptDirectory(str(files("migrations"))).get_current_head()
