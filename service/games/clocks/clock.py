"""The time that one seat has for one decision."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from service.games.clocks.calendar import Calendar

REMINDER_SHARE = 0.25  # of the turn limit, left when the reminder goes
WAKING_UP = timedelta(hours=1)  # a deadline in quiet hours moves to this long after them
REPLIES_KEPT = 9
RESERVE_REGAINED = 0.1  # of the full reserve, by each decision that is made in time


@dataclass(frozen=True)
class Terms:
    """What a game gives each decision, in seconds."""

    limit: float
    reserve: float


@dataclass(frozen=True)
class Punctuality:
    """One player's, in one game. It goes by the clock, which stands still for days away and for our own outages."""

    in_time: int = 0
    missed: int = 0
    replies: tuple[float, ...] = ()  # the seconds that the latest decisions took

    @property
    def decisions(self) -> int:
        return self.in_time + self.missed

    def with_reply(self, seconds: float) -> "Punctuality":
        return Punctuality(self.in_time + 1, self.missed, (*self.replies, round(max(0, seconds), 2))[-REPLIES_KEPT:])


@dataclass(frozen=True)
class Clock:
    """It runs towards `due`, or is held with `seconds_left`. Both include the reserve.

    The calendar is fixed when a decision opens, so no changed setting moves a deadline.
    """

    decision: str | None = None
    reserve: float | None = None  # None until the first decision
    calendar: Calendar = field(default_factory=Calendar)
    seconds_left: float | None = None
    due: datetime | None = None
    remind_at: datetime | None = None
    was_reminded: bool = False
    since: datetime | None = None  # time that was lost through our fault before this has been given back
    excused: float = 0  # seconds given for trouble with the player's own mail
    has_acted: bool = False
    has_run_out: bool = False
    online_at: datetime | None = None  # when the player last acted, unless that was by mail
    punctuality: Punctuality = Punctuality()

    @property
    def deadline(self) -> datetime | None:
        """When the seat times out."""
        if self.due is None or self.has_run_out:
            return self.due
        quiet = self.calendar.quiet_around(self.due)
        return quiet[1] + WAKING_UP if quiet else self.due

    @property
    def next_alarm(self) -> datetime | None:
        return (self.remind_at or self.deadline) if self.due else None

    def left(self, now: datetime) -> float:
        if self.due is None:
            return self.seconds_left or 0
        if now >= self.due:
            return max(0, ((self.deadline or self.due) - now).total_seconds())
        return self.calendar.seconds_between(now, self.due)

    def opened(self, decision: str | None, terms: Terms, calendar: Calendar, now: datetime) -> "Clock":
        """Close the present decision, which settles the reserve, and hold a fresh limit ready for the next."""
        reserve = terms.reserve if self.reserve is None else self.reserve
        punctuality = self.punctuality
        if self.decision and self.has_acted and not self.has_run_out:
            punctuality = punctuality.with_reply(terms.limit + reserve - self.left(now))
        if self.decision and self.left(now) < reserve:
            reserve = self.left(now)
        elif self.decision:
            reserve = min(terms.reserve, reserve + terms.reserve * RESERVE_REGAINED)
        seconds_left = terms.limit + reserve if decision else None
        return Clock(decision, reserve, calendar, seconds_left, online_at=self.online_at, punctuality=punctuality)

    def running(self, terms: Terms, now: datetime) -> "Clock":
        if self.seconds_left is None:
            return self
        started = replace(self, seconds_left=None, due=self.calendar.after(now, self.seconds_left), since=now)
        until_reminder = self.seconds_left - (self.reserve or 0) - terms.limit * REMINDER_SHARE
        if until_reminder <= 0 or self.was_reminded:
            return started
        remind_at = self.calendar.after(now, until_reminder)
        if quiet := self.calendar.quiet_around(remind_at):
            remind_at = quiet[1] if started.due and quiet[1] < started.due else quiet[0]
        return replace(started, remind_at=remind_at if remind_at > now else None)

    def held(self, now: datetime) -> "Clock":
        return replace(self, seconds_left=self.left(now), due=None, remind_at=None, since=None) if self.due else self

    def extended(self, seconds: float) -> "Clock":
        if self.due is None:
            return replace(self, seconds_left=(self.seconds_left or 0) + seconds) if self.decision else self
        remind_at = self.calendar.after(self.remind_at, seconds) if self.remind_at else None
        return replace(self, due=self.calendar.after(self.due, seconds), remind_at=remind_at)

    def excusing(self, start: datetime, end: datetime, most: float | None = None) -> "Clock":
        """Give back the time between two instants, but none twice. `most` caps all that is given that way."""
        if self.since is None or end <= self.since:
            return self
        seconds = self.calendar.seconds_between(max(start, self.since), end)
        if most is not None:
            seconds = max(0, min(seconds, most - self.excused))
        return replace(self.extended(seconds), since=end, excused=self.excused + (0 if most is None else seconds))

    def under(self, calendar: Calendar, now: datetime) -> "Clock":
        """Held, with the time that is left; it runs on under the changed calendar."""
        return replace(self.held(now), calendar=calendar)

    def reminded(self) -> "Clock":
        return replace(self, remind_at=None, was_reminded=True)

    def with_missed(self, change: int) -> "Clock":
        return replace(self, punctuality=replace(self.punctuality, missed=max(0, self.punctuality.missed + change)))
