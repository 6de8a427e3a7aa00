"""`/healthz`, for whatever starts or watches the service. It needs no token."""

from functools import cache
from importlib.resources import files

from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from flask import Blueprint, Response, jsonify

from service.api.problems import ApiFailure, problem_for
from service.base.database import db

routes = Blueprint("health", __name__)
routes.register_error_handler(Exception, problem_for)


@routes.get("/healthz")
def get_health() -> Response:
    if MigrationContext.configure(db.session.connection()).get_current_revision() != _newest_revision():
        raise ApiFailure("not_ready", "The database does not fit this version of Seapost. Run `seapost migrate`.")
    return jsonify(status="ok")


@cache
def _newest_revision() -> str | None:
    return ScriptDirectory(str(files("migrations"))).get_current_head()
