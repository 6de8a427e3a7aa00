"""Read a number from a page's form or address."""

import math

from flask import request

from rules.state.message import Message
from service.base.errors import Invalid

MAX_INDEX = 2**31 - 1  # what every database takes as an integer


def number_in(name: str, label: Message | str, default: float = 0) -> float:
    """A number that someone typed or chose."""
    typed = request.form.get(name, "").strip()
    try:
        number = float(typed) if typed else default
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise Invalid("bad_number", Message("{field} must be a number, not `{typed}`.", field=label, typed=typed[:40]))
    return number


def count_in(name: str, label: Message, most: int, default: int = 0, least: int = 0) -> int:
    number = number_in(name, label, default)
    if number != int(number) or not least <= number <= most:
        message = Message("{field} must be a whole number from {least} to {most}.", field=label, least=least, most=most)
        raise Invalid("bad_number", message)
    return int(number)


def index_in(name: str, default: int = 0) -> int:
    """A cursor, id or version that one of our own links or forms carries. No one typed it, so it is never refused."""
    number = request.values.get(name, type=int)
    return default if number is None else min(max(number, 0), MAX_INDEX)
