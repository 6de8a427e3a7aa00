"""Times and places in words."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from rules.board.board import Board, pips
from rules.board.places import Place
from rules.language.words import without_invisibles
from rules.state.refusal import counted
from service.accounts.models import User


def one_line(text: object) -> str:
    return " ".join(without_invisibles(str(text)).split())


def zone_name(zone: str) -> str:
    """`London`, or `UTC+2` for `Etc/GMT-2`, whose sign is the other way round."""
    if fixed := re.fullmatch(r"Etc/GMT([+-])([1-9]\d?)", zone):
        return f"UTC{'+' if fixed[1] == '-' else '-'}{fixed[2]}"
    return "UTC" if zone.startswith("Etc/") else zone.rpartition("/")[2].replace("_", " ")


def _local(instant: datetime, user: User) -> datetime:
    return instant.astimezone(ZoneInfo(user.timezone or "UTC"))


def long_time(instant: datetime, user: User) -> str:
    """`Sat 16 Jan, 09:30 (London)`"""
    local = _local(instant, user)
    return f"{local:%a} {local.day} {local:%b, %H:%M} ({zone_name(user.timezone or 'UTC')})"


def short_time(instant: datetime, user: User, now: datetime) -> str:
    """`Sat 09:30`, or the date where a weekday would be in doubt."""
    local = _local(instant, user)
    return f"{local:%a %H:%M}" if (instant - now).days < 6 else f"{local.day} {local:%b}"


def duration(seconds: float) -> str:
    for unit, size in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= size and (seconds % size == 0 or seconds >= 10 * size):
            return counted(round(seconds / size), unit)
    return counted(round(seconds), "second")


def what_lies_at(board: Board, place: Place) -> str:
    """`wood 8, ore 5` for a corner, or `wood 8` for a hex."""
    hexes = [hex_ for hex_ in board.grid.hexes_at.get(place, (place,)) if hex_ == place or hex_ in board.numbers]
    hexes.sort(key=lambda hex_: -pips(board.numbers.get(hex_)))
    return ", ".join(f"{board.terrain[hex_]} {board.numbers.get(hex_, '')}".strip() for hex_ in hexes)


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def harbour_name(trade: str) -> str:
    return "3:1" if trade == "any" else f"2:1 {trade}"
