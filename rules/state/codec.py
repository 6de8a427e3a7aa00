"""Dataclasses to JSON values and back, led by their type hints."""

import dataclasses
import types
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any, Union, get_args, get_origin, get_type_hints

from rules.state.message import Message
from rules.state.message_json import message_from_json, message_to_json

Decoder = Callable[[Any], Any]

_PLAIN = (str, int, float, types.NoneType)


def encode(value: Any) -> Any:
    kind: type = type(value)
    return _encoder_for(kind)(value)


@cache
def _encoder_for(kind: Any) -> Callable[[Any], Any]:
    if issubclass(kind, _PLAIN):
        return _unchanged
    if issubclass(kind, frozenset):
        return sorted
    if issubclass(kind, tuple) and not hasattr(kind, "_fields"):
        return lambda items: [item if isinstance(item, _PLAIN) else encode(item) for item in items]
    if issubclass(kind, bytes):
        return bytes.hex
    if issubclass(kind, datetime):
        return datetime.isoformat
    if issubclass(kind, Message):
        return message_to_json
    if issubclass(kind, Mapping):
        return lambda mapping: _encode_entries(mapping.items())
    names = _field_names(kind)
    return lambda record: _encode_entries([(name, getattr(record, name)) for name in names])


def _encode_entries(entries: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    return {key: item if isinstance(item, _PLAIN) else encode(item) for key, item in entries}


def _unchanged(value: Any) -> Any:
    return value


@cache
def decoder_for(hint: Any) -> Decoder:
    """A field that the JSON lacks keeps its default, so a field added with a default breaks nothing stored."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, types.UnionType):
        present = decoder_for(next(argument for argument in arguments if argument is not type(None)))
        return _unchanged if present is _unchanged else lambda value: None if value is None else present(value)
    if origin in (tuple, frozenset):
        item = decoder_for(arguments[0])
        return origin if item is _unchanged else lambda value: origin(map(item, value))
    if origin is Mapping:
        entry = decoder_for(arguments[1])
        return dict if entry is _unchanged else lambda value: {key: entry(each) for key, each in value.items()}
    if hint is datetime:
        return datetime.fromisoformat
    if hint is Message:
        return message_from_json
    if hint is bytes:
        return bytes.fromhex
    if dataclasses.is_dataclass(hint) or hasattr(hint, "_fields"):
        return _record_decoder(hint)
    return _unchanged


def field_hints(record: Any) -> dict[str, Any]:
    """The type of each field of a dataclass or named tuple."""
    hints = get_type_hints(record)
    return {name: hints[name] for name in _field_names(record)}


def _field_names(record: Any) -> Sequence[str]:
    return record._fields if hasattr(record, "_fields") else [field.name for field in dataclasses.fields(record)]


def _record_decoder(record: Any) -> Decoder:
    fields = {name: decoder_for(hint) for name, hint in field_hints(record).items()}

    def decode(value: Any) -> Any:
        return record(
            **{
                name: value[name] if read is _unchanged else read(value[name])
                for name, read in fields.items()
                if name in value
            }
        )

    return decode
