"""The time zone in which a player reads deadlines."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale

from rules.state.message import Message
from service.accounts.models import User
from service.base.errors import Invalid
from service.base.languages import LANGUAGES
from service.base.runtime import now

_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d{1,2})(?:[:.]?(\d\d)|\.(5))?h?", re.A)

# Names in common use that the time zone database lacks, or has only for a zone with no summer time.
_OTHER_NAMES = {
    "UTC": "utc gmt z",
    "Europe/London": "uk bst england scotland edinburgh manchester",
    "Europe/Berlin": "cet cest germany deutschland munich munchen hamburg frankfurt koln",
    "Europe/Prague": "czechia cesko brno ostrava",
    "Europe/Zurich": "switzerland schweiz bern basel",
    "Europe/Vienna": "austria osterreich graz",
    "Europe/Athens": "eet eest",
    "Europe/Madrid": "spain barcelona",
    "Europe/Rome": "italy milan",
    "America/New_York": "et est edt eastern nyc boston washington miami atlanta",
    "America/Chicago": "ct cst cdt central dallas houston austin",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific california sanfrancisco seattle",
    "Asia/Kolkata": "india delhi newdelhi mumbai bangalore bengaluru",
    "Asia/Shanghai": "china beijing",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aest aedt",
    "Pacific/Auckland": "newzealand wellington",
}
# The database has a fixed zone for whole hours only.
_ODD_OFFSETS = [
    "Asia/Kolkata",
    "Asia/Kathmandu",
    "Asia/Tehran",
    "Asia/Kabul",
    "Asia/Yangon",
    "Australia/Darwin",
    "Australia/Adelaide",
    "Australia/Eucla",
    "America/St_Johns",
    "Pacific/Marquesas",
    "Pacific/Chatham",
]


def zone_named(typed: str) -> str | None:
    """From `Europe/Prague`, `new york` or `UTC+5:30`."""
    typed = unicodedata.normalize("NFKD", typed[:80]).lower().strip(" .!\"'“”").removeprefix("to ")
    if offset := _OFFSET.fullmatch(re.sub("[−–]", "-", "".join(typed.split()))):
        sign, hours, minutes, half = offset.groups()
        return zone_at(int(f"{sign}1") * (60 * int(hours) + (30 if half else int(minutes or 0))))
    names = (_squashed(name) for name in (typed, typed.partition(",")[0], typed.removesuffix(" time")))
    return next(filter(None, map(_zones_by_name().get, names)), None)


def zone_at(minutes: int) -> str | None:
    """A zone that is so far ahead of UTC just now."""
    hours, rest = divmod(minutes, 60)
    if rest == 0 and -12 <= hours <= 14:
        return f"Etc/GMT{-hours:+}" if hours else "UTC"  # these names have the sign the other way round
    offset = timedelta(minutes=minutes)
    return next((zone for zone in _ODD_OFFSETS if now().astimezone(ZoneInfo(zone)).utcoffset() == offset), None)


def choose_zone(user: User, typed: str) -> None:
    zone = zone_named(typed)
    if zone is None:
        raise Invalid(
            "unknown_timezone", Message("We do not know that time zone. Give a capital city, Europe/Prague or UTC+2.")
        )
    user.timezone, user.timezone_is_guessed = zone, False


def guess_zone(user: User, utc_offset_minutes: int | None) -> None:
    """From the Date of their mail. An offset of 0 says nothing, as many providers write it for everyone."""
    if user.timezone is None and utc_offset_minutes and (zone := zone_at(utc_offset_minutes)):
        user.timezone, user.timezone_is_guessed = zone, True


def _squashed(name: str) -> str:
    return re.sub(r"[^a-z0-9+]", "", unicodedata.normalize("NFKD", name).lower())


def _cities_in(language: str) -> Iterator[tuple[str, str]]:
    """Each zone with its city as mail in that language names it: Praha, Wien."""
    known = available_timezones()
    for zone, names in Locale(language).time_zones.items():
        if zone in known and "city" in names:
            yield zone, names["city"]


@cache
def _zones_by_name() -> dict[str, str]:
    zones = sorted(available_timezones() - {"localtime", "Factory"})
    return {
        **{_squashed(city): zone for language in LANGUAGES for zone, city in _cities_in(language)},
        **{_squashed(zone.rpartition("/")[2]): zone for zone in zones},
        **{_squashed(zone): zone for zone in zones},
        **{name: zone for zone, names in _OTHER_NAMES.items() for name in names.split()},
    }


MAX_QUIET_HOURS = 10


def choose_quiet_hours(user: User, start: int, end: int) -> None:
    """They count from the user's next decision on."""
    if not (0 <= start <= 24 and 0 <= end <= 24) or (end - start) % 24 > MAX_QUIET_HOURS:
        raise Invalid(
            "bad_quiet_hours",
            Message("Quiet hours are two hours of the day, at most {most} apart: 22 to 8.", most=MAX_QUIET_HOURS),
        )
    user.quiet_from, user.quiet_until = start % 24, end % 24
