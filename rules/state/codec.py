"""Dataclasses to JSON values and back, led by their type hints."""

import dataclasses
import types
from collections.abc import Callable, Mapping
from datetime import datetime
from functools import cache
from typing import Any, Union, get_args, get_origin, get_type_hints

from rules.state.message import Message
from rules.state.message_json import message_from_json, message_to_json

Decoder = Callable[[Any], Any]

_PLAIN = (str, int, float, types.NoneType)


def encode(value: Any) -> Any:
    if isinstance(value, _PLAIN):
        return value
    if isinstance(value, dict):
        return {key: item if isinstance(item, _PLAIN) else encode(item) for key, item in value.items()}
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, tuple):
        if hasattr(value, "_fields"):
            return {name: encode(item) for name, item in zip(value._fields, value, strict=True)}
        return [encode(item) for item in value]
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, Message):
        return message_to_json(value)
    if isinstance(value, Mapping):
        return encode(dict(value))
    return {field.name: encode(getattr(value, field.name)) for field in dataclasses.fields(value)}


@cache
def decoder_for(hint: Any) -> Decoder:
    """A field that the JSON lacks keeps its default, so a field added with a default breaks nothing stored."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, types.UnionType):
        present = decoder_for(next(argument for argument in arguments if argument is not type(None)))
        return lambda value: None if value is None else present(value)
    if origin in (tuple, frozenset):
        item = decoder_for(arguments[0])
        return lambda value: origin(map(item, value))
    if origin is Mapping:
        entry = decoder_for(arguments[1])
        return lambda value: {key: entry(each) for key, each in value.items()}
    if hint is datetime:
        return datetime.fromisoformat
    if hint is Message:
        return message_from_json
    if hint is bytes:
        return bytes.fromhex
    if dataclasses.is_dataclass(hint) or hasattr(hint, "_fields"):
        return _record_decoder(hint)
    return lambda value: value


def field_hints(record: Any) -> dict[str, Any]:
    """The type of each field of a dataclass or named tuple."""
    hints = get_type_hints(record)
    names = getattr(record, "_fields", None) or [field.name for field in dataclasses.fields(record)]
    return {name: hints[name] for name in names}


def _record_decoder(record: Any) -> Decoder:
    fields = {name: decoder_for(hint) for name, hint in field_hints(record).items()}
    return lambda value: record(**{name: read(value[name]) for name, read in fields.items() if name in value})
