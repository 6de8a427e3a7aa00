"""The OpenAPI document: what it says beyond the routes and their schemas."""

import json
import threading
from collections.abc import Mapping
from functools import cached_property
from http import HTTPStatus
from typing import Any

import flask_smorest
from flask import Flask, Response

from service.api.admin.codes import ADMIN_CODES
from service.api.blueprint import PREFIX, Blueprint
from service.api.codes import CODES, Code
from service.api.kinds.actions import action_schemas
from service.api.kinds.events import event_schemas
from service.api.kinds.refusals import refusal_codes
from service.api.live.codes import LIVE_CODES
from service.api.problems import PROBLEM_JSON
from service.api.schemas.answers import ProblemSchema
from service.base.responses import unless_unchanged
from service.delivery.webhooks.models import PING, Topic
from service.games.command_set import command_set

ERROR_CODES = {name: Code(*code) for part in (ADMIN_CODES, LIVE_CODES, CODES) for name, code in part.items()}

_OPENING = """Play Seapost from a program, in any language.

1. Make a token in your settings, or with `seapost user add`. Send it as `Authorization: Bearer TOKEN`; on the docs
   page, give it to **Authorize**.
2. `POST /games` with `{"scenario": "classic", "bots": 2}`.
3. `GET /games/ID`, and send any entry of its `legal` to `POST /games/ID/actions` as `{"actions": [ENTRY]}`. While
   `legal` is empty, `GET /games/ID/events?after=N&wait=25` waits for the others.
4. Repeat until `status` is `finished`.

Lists are `{"items": […], "next": …}`: send `next` as `after` until it is null. Errors are RFC 9457 problems with a
stable `code`; the schemas `ErrorCode` and `RefusalCode` list them all. A later release may add fields, codes, and kinds
of action and event, so pass over those that you do not know."""

_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}
_ON_EVERY_ROUTE = {"401": "UNAUTHORIZED", "429": "TOO_MANY_REQUESTS"}


class Api(flask_smorest.Api):  # type: ignore[misc]
    """flask-smorest, with problem documents in place of its own errors."""

    def __init__(self, app: Flask) -> None:
        app.config["OPENAPI_URL_PREFIX"] = PREFIX
        head = {"title": "Seapost", "version": "1", "openapi_version": "3.1.0", "info": {"description": _OPENING}}
        super().__init__(app, spec_kwargs={**head, "security": [{"token": []}]})
        self.spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
        self._undescribed: list[Blueprint] = []
        self._describing = threading.Lock()

    def add(self, routes: Blueprint) -> None:
        """As `register_blueprint`, but the routes are described only once the document is asked for."""
        self._app.register_blueprint(routes)
        self._undescribed.append(routes)

    def _describe_routes(self) -> None:
        with self._describing:
            while self._undescribed:
                routes = self._undescribed.pop(0)
                routes.register_views_in_doc(self, self._app, self.spec, name=routes.name, parameters=None)
                self.spec.tag({"name": routes.name, "description": routes.description})

    def _openapi_json(self) -> Response:
        return unless_unchanged(Response(self._document, mimetype="application/json"))

    @cached_property
    def _document(self) -> str:
        """Finished when it is first asked for, so that no command of the command line pays for it."""
        self._describe_routes()
        document = self.spec.to_dict()
        kinds = action_schemas(command_set().grammar) | event_schemas() | _code_lists(ERROR_CODES)
        document["components"]["schemas"] |= kinds
        for path in document["paths"].values():
            for operation in (each for key, each in path.items() if key != "parameters"):
                for status, name in _ON_EVERY_ROUTE.items():
                    operation["responses"].setdefault(status, {"$ref": f"#/components/responses/{name}"})
        document["webhooks"] = _webhooks()
        return json.dumps(document, indent=1)

    def _register_error_handlers(self) -> None:
        """Its handler would answer for the whole site. Our blueprints bring their own."""

    def _register_pagination_header(self) -> None:
        """Our pages have cursors instead."""

    def _register_responses(self) -> None:
        def register(name: str, description: str, **more: Any) -> None:
            response = {"description": description, "content": {PROBLEM_JSON: {"schema": ProblemSchema}}, **more}
            self.spec.components.response(name, response)

        register(self.DEFAULT_ERROR_RESPONSE_NAME, "An error. `ErrorCode` lists the codes.")
        register(HTTPStatus(422).name, "The request is wrong.")
        register("UNAUTHORIZED", "The token is missing, unknown, expired or revoked.")
        register("TOO_MANY_REQUESTS", "A rate limit is reached.", headers=_RETRY_AFTER)


def _webhooks() -> dict[str, Any]:
    data = {"game": {"type": "string", "description": "Its id."}, "offer": {"type": "integer"}}
    fields = {"type": {"type": "string", "enum": [*Topic, PING]}, "data": {"type": "object", "properties": data}}
    schema = {"type": "object", "properties": fields, "required": list(fields)}
    call = {
        "summary": "What Seapost posts to a webhook, signed as Standard Webhooks",
        "requestBody": {"content": {"application/json": {"schema": schema}}},
        "responses": {"2XX": {"description": "Received. After any other answer, Seapost tries again."}},
        "security": [],
    }
    return {"call": {"post": call}}


def _code_lists(codes: Mapping[str, Code]) -> dict[str, Any]:
    by_status = sorted(codes.items(), key=lambda entry: entry[1].status)
    errors = [f"| {code.status} | `{name}` | {code.meaning} |" for name, code in by_status]
    refusals = [f"| `{name}` | {message.replace('|', '/')} |" for name, message in refusal_codes().items()]
    about_refusals = "Why a command was refused, with status 422. One about your account may give an `ErrorCode`."
    return {
        "ErrorCode": _code_list(codes, ["| Status | Code | Meaning |", "|---|---|---|", *errors]),
        "RefusalCode": _code_list(refusal_codes(), [about_refusals, "", "| Code | Says |", "|---|---|", *refusals]),
    }


def _code_list(codes: Mapping[str, object], lines: list[str]) -> dict[str, Any]:
    return {"type": "string", "enum": sorted(codes), "description": "\n".join(lines)}
