"""The blueprint class for routes under /admin, which checks the `admin` scope for all of them."""

from collections.abc import Callable
from typing import Any, get_type_hints

from marshmallow import Schema

from service.api.access import caller, identify
from service.api.admin.rows import schema_of
from service.api.admin.schemas import ReasonSchema
from service.api.blueprint import Blueprint
from service.api.problems import ApiFailure

View = Callable[..., Any]


class AdminBlueprint(Blueprint):
    def __init__(self, name: str, description: str) -> None:
        super().__init__(name, description)
        self.before_request_funcs[None] = [_check_access]  # in place of the players' check

    def act(self, path: str, body: type[Schema] = ReasonSchema, answer: Any = None) -> Callable[[View], Any]:
        """A POST whose body becomes the view's arguments. With no `answer` it is 204."""

        def route(view: View) -> Any:
            answering = self.response(200 if answer else 204, answer)(view)
            return self.post(path)(self.arguments(body, as_kwargs=True)(answering))

        return route

    def reading(self, path: str, query: type[Schema] | None = None) -> Callable[[View], Any]:
        """A GET whose query becomes the view's arguments, and whose answer is the dataclass that the view returns."""

        def route(view: View) -> Any:
            answering = self.response(200, schema_of(get_type_hints(view)["return"]))(view)
            if query:
                answering = self.arguments(query, location="query", as_kwargs=True)(answering)
            return self.get(path)(answering)

        return route


def _check_access() -> None:
    """A token has the scope only while its account has the role."""
    if "admin" not in identify().scopes:
        raise ApiFailure("missing_scope", "This needs a moderator's token with the `admin` scope.")


def moderator_id() -> int:
    return caller().user_id
