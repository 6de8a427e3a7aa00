"""A schema and an example for each event, from its type hints and its docstring."""

import inspect
from collections.abc import Mapping
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from rules import Cards, Event
from rules.state.codec import field_hints
from rules.state.events import EVENT_TYPES, event_from_json
from rules.state.message import Message
from service.api.kinds.unions import JsonSchema, reference, union

_PLAIN = {str: "string", int: "integer", float: "number", bool: "boolean"}
_SHARED = {
    "properties": {
        "seq": {"type": "integer", "description": "Counts from 1. It is left out in a preview and in an earlier move."},
        "text": {"type": "string", "description": "One sentence. It may hold what players typed."},
        "at": {"type": "string", "format": "date-time"},
    },
    "required": ["text"],
}
_SAMPLES_BY_NAME: dict[str, Any] = {
    **dict.fromkeys(("victim", "maker", "to"), "blue"),
    "seat": "red",
    "seats": ["red", "blue"],
    "name": "Ann",
    "former": "Bob",
    "words": "Anyone got ore?",
    "hex": "C3",
    "corner": "C3.4",
    "edge": "C3.5",
    "origin": None,
    "ends": ["C3", "F7"],
    "terrain": "wood",
    "resource": "ore",
    "trade": "ore",
    "short": [],
    "card": "knight",
    "piece": "road",
    "award": "longest_route",
    "dice": [3, 5],
    "number": 8,
    "by": "points",
    "commands": ["road C3.5"],
    "until": "2027-01-05",
    "get": Cards(ore=1).to_json(),
}
_SAMPLES_BY_TYPE = {int: 2, float: 2.0, bool: False, Cards: Cards(wool=2).to_json()}


def event_schemas() -> dict[str, JsonSchema]:
    kinds = {name: _schema(EVENT_TYPES[name]) for name in sorted(EVENT_TYPES)}
    return union("Event", "Something that happened, as you may see it.", kinds, _SHARED)


def _schema(kind: type[Event]) -> JsonSchema:
    hints = field_hints(kind)
    properties = {name: _described(hint) for name, hint in hints.items()}
    for name in kind.secrets:
        properties[name] |= {"description": "Null if it is hidden from you."}
    about = inspect.getdoc(kind) or ""
    example = {"type": kind.type, **{name: _sample(name, hint) for name, hint in hints.items()}}
    example |= {"seq": 42, "text": _text(example) or about, "at": "2027-01-05T12:00:00+00:00"}
    return {"description": about, "properties": properties, "required": list(hints), "examples": [example]}


def _described(hint: Any) -> JsonSchema:
    """What `encode` makes of a value of this type."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return {"anyOf": [{"type": "null"} if each is NoneType else _described(each) for each in arguments]}
    if origin in (tuple, frozenset):
        return {"type": "array", "items": _described(arguments[0])}
    if origin is Mapping:
        return {"type": "object", "additionalProperties": _described(arguments[1])}
    if origin is Literal:
        return {"enum": list(arguments)}
    if hint is Message:
        return {"type": "string"}
    if hint is Cards:
        return reference("Cards")
    return {"type": _PLAIN[hint]} if hint in _PLAIN else {}


def _sample(name: str, hint: Any) -> Any:
    origin, arguments = get_origin(hint), get_args(hint)
    if name in _SAMPLES_BY_NAME:
        return _SAMPLES_BY_NAME[name]
    if origin in (Union, UnionType):
        return None
    if origin in (tuple, frozenset):
        return [_sample(name, arguments[0])]
    if origin is Mapping:
        return {"blue": _sample(name, arguments[1])}
    return arguments[0] if origin is Literal else _SAMPLES_BY_TYPE.get(hint, f"<{name}>")


def _text(example: dict[str, Any]) -> str | None:
    """None where the sentence is looked up by a value that only the event's own rule knows."""
    try:
        return event_from_json(example).text({"red": "Ann", "blue": "Bob"})
    except (LookupError, ValueError, TypeError, AttributeError):
        return None
