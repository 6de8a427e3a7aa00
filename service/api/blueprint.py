"""The kind of blueprint that every route of the API is on, so that none can forget access, keys or errors."""

from collections.abc import Callable, Iterator
from functools import cache, wraps
from itertools import islice
from typing import Any, NoReturn

import flask_smorest
from flask import Request, Response, make_response, request
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser

from service.api.access import check_access
from service.api.bodies import Path, invalid_request, json_body
from service.api.idempotency import once
from service.api.problems import problem_for
from service.api.schemas.requests import KeyHeader

PREFIX = "/api/v1"
MAX_ERRORS = 20


@cache
def _instance_of(schema: type[Schema]) -> Schema:
    return schema()


@cache
def _defaults_of(schema: type[Schema]) -> dict[str, Any] | None:
    """What it gives when nothing is sent. None if something must be."""
    try:
        return dict(schema().load({}))
    except ValidationError:
        return None


def _has_nothing_for(schema: Schema, location: str | None) -> bool:
    if location == "headers":
        return not any((field.data_key or name) in request.headers for name, field in schema.fields.items())
    return location == "query" and not request.query_string


class _Parser(FlaskParser):
    def parse(self, argmap: Any, *args: Any, **kwargs: Any) -> Any:
        """Left alone, webargs builds each schema anew for every request, and runs it even over nothing."""
        if not isinstance(argmap, type):
            return super().parse(argmap, *args, **kwargs)
        schema = _instance_of(argmap)
        if _has_nothing_for(schema, kwargs.get("location")) and (defaults := _defaults_of(argmap)) is not None:
            return dict(defaults)
        return super().parse(schema, *args, **kwargs)

    def load_json(self, req: Request, schema: Schema) -> dict[str, Any]:
        return json_body()

    def handle_error(self, error: ValidationError, *args: Any, **kwargs: Any) -> NoReturn:
        [messages] = error.messages_dict.values()  # under the name of their location
        raise invalid_request(list(islice(_faults(messages, ()), MAX_ERRORS)))


def _faults(messages: Any, path: Path) -> Iterator[tuple[Path, str]]:
    if isinstance(messages, dict):
        for key, inner in messages.items():
            yield from _faults(inner, path if key == "_schema" else (*path, key))
    else:
        yield path, " ".join(messages)


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = _Parser()

    def __init__(self, name: str, description: str) -> None:
        super().__init__(name, __name__, url_prefix=PREFIX, description=description)
        self.before_request(check_access)
        self.register_error_handler(Exception, problem_for)

    def add_url_rule(self, rule: str, endpoint: str | None, view_func: Callable[..., Any], **options: Any) -> None:
        """Generated clients name their methods by `operationId`, so a view's name is public."""
        if "POST" in options.get("methods", ()) and not _takes_key(view_func):
            view_func = self.arguments(KeyHeader, location="headers", as_kwargs=True)(_safe_to_repeat(view_func))
        super().add_url_rule(rule, endpoint, self.doc(operationId=view_func.__name__)(view_func), **options)


def _takes_key(view: Callable[..., Any]) -> bool:
    """Whether the view sees to `Idempotency-Key` itself."""
    arguments = getattr(view, "_apidoc", {}).get("arguments", {}).get("parameters", ())
    return any(isinstance(each["schema"], type) and issubclass(each["schema"], KeyHeader) for each in arguments)


def _safe_to_repeat(view: Callable[..., Any]) -> Callable[..., Response]:
    @wraps(view)
    def keyed(key: str | None = None, **path: Any) -> Response:
        def answer() -> Response:
            return make_response(view(**path))

        return answer() if key is None else once(key, answer)

    return keyed
