"""Errors as RFC 9457 problem documents."""

import logging
import math
from http import HTTPStatus
from typing import Any

from flask import Response, jsonify, request
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from werkzeug.exceptions import BadRequest, MethodNotAllowed, NotFound

from service.api.codes import CODES
from service.api.language import answer_wording
from service.base.errors import Failure

PROBLEM_JSON = "application/problem+json"

log = logging.getLogger(__name__)


class ApiFailure(Failure):
    """A failure that only HTTP knows. The table gives its status."""

    def __init__(self, code: str, message: str, **details: Any) -> None:
        super().__init__(code, message, **details)
        self.status = CODES[code].status


def problem(failure: Failure) -> Response:
    status = HTTPStatus(failure.status)
    head = {"type": "about:blank", "title": status.phrase, "status": status.value}
    detail = answer_wording().text(failure.sentence)
    response = jsonify({**head, "code": failure.code, "detail": detail, **failure.details})
    response.status_code, response.mimetype = status, PROBLEM_JSON
    if status == HTTPStatus.UNAUTHORIZED:
        error = "" if failure.code == "no_token" else ', error="invalid_token"'
        response.headers["WWW-Authenticate"] = f'Bearer realm="seapost"{error}'
    if "retry_after" in failure.details:
        response.headers["Retry-After"] = str(math.ceil(failure.details["retry_after"]))
    return response


def problem_for(error: Exception) -> Response:
    if isinstance(error, Failure):
        return problem(error)
    if isinstance(error, BadRequest):
        return problem(ApiFailure("bad_request", "The request is cut short or is not sound HTTP. Send it again."))
    log.error("%s %s failed", request.method, request.url_rule, exc_info=error)
    if isinstance(error, OperationalError | PoolTimeout):
        return problem(ApiFailure("not_ready", "The database does not answer. Try again soon.", retry_after=5))
    return problem(ApiFailure("internal_error", "Seapost ran into a fault, which is logged for its operator."))


def routing_problem() -> Response | None:
    """A request that fits no route belongs to no blueprint, so no blueprint's handler would see it."""
    error = request.routing_exception
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        response = problem(ApiFailure("wrong_method", f"This path takes {allowed}, not {request.method[:20]}."))
        response.headers["Allow"] = allowed
        return response
    if isinstance(error, NotFound):
        detail = f"There is nothing at {request.path[:100]}. /api/v1/openapi.json lists the routes."
        return problem(ApiFailure("no_such_route", detail))
    return None
