"""The OpenAPI document: what it says beyond the routes and their schemas."""

from http import HTTPStatus

import flask_smorest
from flask import Flask

from service.api.blueprint import PREFIX
from service.api.codes import CODES
from service.api.problems import PROBLEM_JSON
from service.api.schemas.answers import ProblemSchema


class Api(flask_smorest.Api):  # type: ignore[misc]
    """flask-smorest, with problem documents in place of its own errors."""

    def __init__(self, app: Flask) -> None:
        app.config["OPENAPI_URL_PREFIX"] = PREFIX
        head = {"title": "Seapost", "version": "1", "openapi_version": "3.1.0", "info": {"description": _description()}}
        super().__init__(app, spec_kwargs={**head, "security": [{"token": []}]})
        self.spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})

    def _register_error_handlers(self) -> None:
        """Its handler would answer for the whole site. Our blueprints bring their own."""

    def _register_pagination_header(self) -> None:
        """Our pages have cursors instead."""

    def _register_responses(self) -> None:
        invalid = HTTPStatus(422)
        for name, description in ((self.DEFAULT_ERROR_RESPONSE_NAME, "An error"), (invalid.name, invalid.phrase)):
            response = {"description": description, "content": {PROBLEM_JSON: {"schema": ProblemSchema}}}
            self.spec.components.response(name, response)


def _description() -> str:
    rows = [f"| {code.status} | `{name}` | {code.meaning} |" for name, code in CODES.items()]
    opening = "Play Seapost from a program. Errors are RFC 9457 problems; a refused move has its rule's own `code`."
    return "\n".join([opening, "", "| Status | Code | Meaning |", "|---|---|---|", *rows])
