"""Time zones, as the form shows them."""

from functools import cache
from zoneinfo import available_timezones

from service.base.wording import zone_name


@cache
def zone_suggestions() -> list[str]:
    return sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))


def zone_as_typed(zone: str | None) -> str:
    return zone_name(zone) if zone and zone.startswith("Etc/") else zone or ""
