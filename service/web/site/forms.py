"""Reading forms, and acting on one only once."""

import json
import math
from collections.abc import Callable

from flask import request

from service.base.database import transactional
from service.base.errors import Invalid
from service.base.idempotency import claim
from service.web.site.visitor import member

MAX_SKIP = 1_000_000


def number_in(name: str, label: str, default: float = 0) -> float:
    typed = request.form.get(name, "").strip()
    try:
        number = float(typed) if typed else default
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise Invalid("bad_number", f"{label} must be a number, not `{typed[:40]}`.")
    return number


def count_in(name: str, label: str, most: int, default: int = 0) -> int:
    number = number_in(name, label, default)
    if number != int(number) or not 0 <= number <= most:
        raise Invalid("bad_number", f"{label} must be a whole number from 0 to {most}.")
    return int(number)


def cursor_in(name: str) -> int:
    return min(max(request.args.get(name, 0, type=int), 0), MAX_SKIP)


def once(act: Callable[[], str]) -> str:
    """`act` returns the page to go to. The same form, sent again with the same `stamp()`, only leads there."""
    if "stamp" not in request.form:
        return transactional(act)()
    sent = json.dumps([request.path, sorted(pair for pair in request.form.lists() if pair[0] != "csrf_token")])
    return _act_or_repeat(member().id, sent, act)


@transactional
def _act_or_repeat(user_id: int, key: str, act: Callable[[], str]) -> str:
    kept, is_first = claim(user_id, key)
    if is_first:
        kept.headers = {"Location": act()}
    return str(kept.headers["Location"])
