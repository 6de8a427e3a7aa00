"""Which hours count for one player."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

SATURDAY = 5


@dataclass(frozen=True)
class Calendar:
    """Weekends and days away do not count. Quiet hours do, but nothing falls due in them."""

    zone: str = "UTC"
    quiet: tuple[int, ...] = ()  # from and until, as hours of the local day
    skips_weekends: bool = False
    away_until: datetime | None = None
    zone_after_away: str = "UTC"
    quiet_after_away: tuple[int, ...] = ()  # these take the place of `quiet`, if the days away run their course

    def after(self, start: datetime, seconds: float) -> datetime:
        """The instant at which so many seconds have counted."""
        left = timedelta(seconds=seconds)
        for opens, closes in self._counting(start):
            if closes is None or opens + left <= closes:
                return opens + left
            left -= closes - opens
        raise AssertionError("time goes on")

    def seconds_between(self, start: datetime, end: datetime) -> float:
        counted = timedelta()
        for opens, closes in self._counting(start):
            if opens >= end:
                break
            counted += min(closes or end, end) - opens
        return counted.total_seconds()

    def quiet_around(self, instant: datetime) -> tuple[datetime, datetime] | None:
        """The quiet hours in which an instant falls, if it does."""
        if self.quiet_after_away:
            return Calendar(self.zone_after_away, self.quiet_after_away).quiet_around(instant)
        if not self.quiet:
            return None
        begin, end = self.quiet
        today = self._midnight(instant)
        for day in (today - timedelta(days=1), today):
            # Added to a local time, hours go by the wall clock, which is what a change to summer time needs.
            opens = (day + timedelta(hours=begin)).astimezone(UTC)
            closes = (day + timedelta(days=int(end <= begin), hours=end)).astimezone(UTC)
            if opens < instant < closes:
                return opens, closes
        return None

    def _counting(self, start: datetime) -> Iterator[tuple[datetime, datetime | None]]:
        """The stretches of time that count, from `start` on, in UTC."""
        start = max(start, self.away_until or start).astimezone(UTC)
        if not self.skips_weekends:
            yield start, None
            return
        today = self._midnight(start)
        monday = today - timedelta(days=today.weekday())
        while True:
            saturday = (monday + timedelta(days=SATURDAY)).astimezone(UTC)
            if saturday > start:
                yield max(monday.astimezone(UTC), start), saturday
            monday += timedelta(weeks=1)

    def _midnight(self, instant: datetime) -> datetime:
        zone = ZoneInfo(self.zone)
        return datetime.combine(instant.astimezone(zone).date(), time(), zone)
