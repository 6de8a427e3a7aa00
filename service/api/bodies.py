"""Reading a request's JSON. What comes out is safe to store, to print and to do sums with."""

import json
import re
from collections import Counter
from typing import Any, NoReturn

from flask import request
from werkzeug.exceptions import RequestEntityTooLarge

from service.api.problems import ApiFailure
from service.base.settings import MAX_REQUEST_BYTES

MAX_DEPTH = 16
MAX_NUMBER = 2**53  # beyond it, JSON parsers disagree

Path = tuple[str | int, ...]

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_TOO_DEEP = f"it is nested more than {MAX_DEPTH} deep"


def json_body() -> dict[str, Any]:
    """The `Content-Type` plays no part, so that a plain `curl -d` works. No body is the same as `{}`."""
    try:
        raw = request.get_data()
    except RequestEntityTooLarge:
        raise ApiFailure("too_large", f"A request holds at most 1 MB ({MAX_REQUEST_BYTES:,} bytes).") from None
    body = _parsed(raw) if raw.strip() else None
    if body is None:
        return {}
    if not isinstance(body, dict):
        raise invalid_request([((), "It must be a JSON object, in braces.")])
    _expect_sound(body, ())
    return body


def invalid_request(faults: list[tuple[Path, str]]) -> ApiFailure:
    errors = [{"field": ".".join(str(step)[:60] for step in path), "message": message} for path, message in faults]
    lines = [f"`{error['field'] or 'body'}`: {error['message']}" for error in errors]
    return ApiFailure("invalid_request", " ".join(lines), errors=errors)


def _parsed(raw: bytes) -> Any:
    try:
        return json.loads(
            raw, parse_constant=_no_constant, parse_int=_whole, parse_float=_number, object_pairs_hook=_without_repeats
        )
    except json.JSONDecodeError as error:
        _malformed(f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}")
    except UnicodeDecodeError:
        _malformed("it is not UTF-8")
    except RecursionError:
        _malformed(_TOO_DEEP)


def _malformed(cause: str) -> NoReturn:
    raise ApiFailure("malformed_json", f"The body cannot be read as JSON: {cause}.")


def _no_constant(word: str) -> NoReturn:
    _malformed(f"{word} is not a JSON number")


def _whole(digits: str) -> int:
    """Twenty digits are already too many, and Python refuses to read thousands."""
    return int(digits[:20])


def _number(written: str) -> int | float:
    """In JSON, 2.0 is the same number as 2."""
    number = float(written)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        _malformed(f"the key {json.dumps(key[:60])} is given twice")
    return members


def _expect_sound(value: Any, path: Path) -> None:
    if len(path) > MAX_DEPTH:
        _malformed(_TOO_DEEP)
    if isinstance(value, dict):
        for key, member in value.items():
            _expect_sound(key, path)
            _expect_sound(member, (*path, key))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            _expect_sound(item, (*path, index))
    elif isinstance(value, str):
        if found := _NOT_TEXT.search(value):
            raise invalid_request([(path, f"U+{ord(found[0]):04X} is not a character of text. Take it out.")])
    elif value is not None and abs(value) > MAX_NUMBER:
        raise invalid_request([(path, "The number is too large.")])
