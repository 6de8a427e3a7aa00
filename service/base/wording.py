"""Putting messages into words for one reader."""

import re
from collections.abc import Callable, Mapping
from datetime import datetime
from zoneinfo import ZoneInfo

from rules.language.words import without_invisibles
from rules.state.message import Listing, Message, Param, Wording
from rules.state.seats import Seat
from service.base.runtime import now

DAYS_A_WEEKDAY_IS_CLEAR = 6


class ReaderWording(Wording):
    """Times are the reader's own: `{time}` is `Sat 16 Jan, 09:30 (London)`, and `{time:short}` is `Sat 09:30`."""

    def __init__(
        self, zone: str | None = None, names: Mapping[Seat, str] | None = None, viewer: Seat | None = None
    ) -> None:
        super().__init__(names, viewer)
        self.zone = zone or "UTC"

    def instant(self, instant: datetime, format_spec: str) -> str:
        local = instant.astimezone(ZoneInfo(self.zone))
        if format_spec != "short":
            return f"{local:%a} {local.day} {local:%b, %H:%M} ({zone_name(self.zone)})"
        is_near = (instant - now()).days < DAYS_A_WEEKDAY_IS_CLEAR
        return f"{local:%a %H:%M}" if is_near else f"{local.day} {local:%b}"


def with_params_replaced(message: Message, replace: Callable[[Param], Param]) -> Message:
    """Each parameter passes through `replace`, those of inner messages and lists too."""

    def replaced(value: Param) -> Param:
        if isinstance(value, Message):
            return with_params_replaced(value, replace)
        if isinstance(value, Listing):
            return Listing(map(replaced, value.items), value.style, value.most)
        return replace(value)

    return message.with_params(**{name: replaced(value) for name, value in message.params.items()})


def one_line(text: object) -> str:
    return " ".join(without_invisibles(str(text)).split())


def zone_name(zone: str) -> str:
    """`London`, or `UTC+2` for `Etc/GMT-2`, whose sign is the other way round."""
    if fixed := re.fullmatch(r"Etc/GMT([+-])([1-9]\d?)", zone):
        return f"UTC{'+' if fixed[1] == '-' else '-'}{fixed[2]}"
    return "UTC" if zone.startswith("Etc/") else zone.rpartition("/")[2].replace("_", " ")
