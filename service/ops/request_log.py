"""A line of the log for each request. It names the route and never the path, which may hold a token."""

import logging
import time

from flask import Response, request

_BEGAN = "seapost.began"
_ASKED_ALL_DAY = ("health", "metrics", "assets")  # blueprints

log = logging.getLogger(__name__)


def note_start() -> None:
    request.environ[_BEGAN] = time.perf_counter()


def log_request(response: Response) -> Response:
    level = logging.DEBUG if request.blueprint in _ASKED_ALL_DAY and response.status_code < 400 else logging.INFO
    if log.isEnabledFor(level):
        began = request.environ.get(_BEGAN)
        facts = {
            "method": request.method[:20],
            "route": request.url_rule,
            "status": response.status_code,
            "ms": began and round(1000 * (time.perf_counter() - began), 1),
            "client": request.remote_addr,
        }
        log.log(level, "request", extra={"facts": facts})
    return response
