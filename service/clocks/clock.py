"""The time that one seat has for one decision."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

REMINDER_SHARE = 0.25  # of the turn limit, left when the reminder goes


@dataclass(frozen=True)
class Clock:
    """It runs towards `deadline`, or is held with `seconds_left` while the seat must wait for others."""

    decision: str | None = None
    deadline: datetime | None = None
    seconds_left: float | None = None
    remind_at: datetime | None = None

    @property
    def next_alarm(self) -> datetime | None:
        return (self.remind_at or self.deadline) if self.deadline else None

    def set_for(self, decision: str | None, *, running: bool, limit: float, now: datetime) -> "Clock":
        """Only a new decision gets a new limit, so no move renews a deadline."""
        clock = self if decision == self.decision else Clock(decision, seconds_left=limit if decision else None)
        if running and clock.seconds_left is not None:
            deadline = now + timedelta(seconds=clock.seconds_left)
            remind_at = deadline - timedelta(seconds=limit * REMINDER_SHARE)
            return Clock(decision, deadline, remind_at=remind_at if remind_at > now else None)
        if not running and clock.deadline:
            return Clock(decision, seconds_left=max(0, (clock.deadline - now).total_seconds()))
        return clock

    def reminded(self) -> "Clock":
        return replace(self, remind_at=None)
