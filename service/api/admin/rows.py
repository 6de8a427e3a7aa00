"""Schemas made from the dataclasses that the moderators' lists return, so that the two cannot drift apart."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from marshmallow import Schema, fields

from service.api.schemas.answers import Answer

_PLAIN: Mapping[type, Callable[..., fields.Field[Any]]] = {
    str: fields.String,
    int: fields.Integer,
    float: fields.Float,
    bool: fields.Boolean,
    datetime: fields.DateTime,
    date: fields.Date,
}


@cache
def schema_of(kind: Any) -> type[Schema]:
    """Of a dataclass, or of one with a single type argument, such as `Page[GameRow]`."""
    shape, arguments = get_origin(kind) or kind, get_args(kind)
    members = {name: _field(hint, arguments) for name, hint in get_type_hints(shape).items()}
    name = "".join(each.__name__ for each in (*arguments, shape))
    return type(f"Admin{name}Schema", (Answer,), members)


def _field(hint: Any, arguments: tuple[Any, ...], *, null: bool = False) -> fields.Field[Any]:
    origin, parts = get_origin(hint), get_args(hint)
    options: dict[str, Any] = {"required": True, "allow_none": null}
    if isinstance(hint, TypeVar):
        return _field(arguments[0], (), null=null)
    if origin is UnionType:
        kinds = [part for part in parts if part is not NoneType]
        return _field(kinds[0], arguments, null=True) if len(kinds) == 1 else fields.Raw(**options)
    if origin in (Sequence, list):
        return fields.List(_field(parts[0], arguments), **options)
    if origin in (Mapping, dict):
        return fields.Dict(**options)
    return _PLAIN[hint](**options) if hint in _PLAIN else fields.Nested(schema_of(hint), **options)
