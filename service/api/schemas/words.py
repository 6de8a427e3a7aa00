"""How a field is described in the OpenAPI document."""

from typing import Any

from marshmallow import fields


def about(description: str, **json_schema: Any) -> dict[str, Any]:
    return {"description": description, **json_schema}


class AsIs(fields.Nested):
    """A value that is JSON already. Its schema describes it, and is not run over it."""

    # `Field` and `Nested` name the first argument differently, so no override can match both.
    def _serialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:  # type: ignore[override]
        return value


def text(description: str = "", *, null: bool = False) -> fields.String:
    return fields.String(required=True, allow_none=null, metadata=_if_any(description))


def whole(description: str = "", *, null: bool = False) -> fields.Integer:
    return fields.Integer(required=True, allow_none=null, metadata=_if_any(description))


def flag(description: str = "") -> fields.Boolean:
    return fields.Boolean(required=True, metadata=_if_any(description))


def texts(description: str = "") -> fields.List[str]:
    return fields.List(fields.String(), required=True, metadata=_if_any(description))


def many(schema: Any, description: str = "") -> fields.List[Any]:
    return fields.List(fields.Nested(schema), required=True, metadata=_if_any(description))


def keyed(schema: Any, description: str) -> fields.Dict:
    return fields.Dict(fields.String(), fields.Nested(schema), required=True, metadata=about(description))


def _if_any(description: str) -> dict[str, Any]:
    return about(description) if description else {}
