"""How a queue stands, for whoever watches the service."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from service.base.heartbeats import SCHEDULER_HEARTBEAT_SECONDS
from service.base.runtime import now, settings

MISSED_SWEEPS = 4
LEAST_DELAY = timedelta(seconds=4 * SCHEDULER_HEARTBEAT_SECONDS)
STUCK_NAMED = 5


class StuckItem(NamedTuple):
    name: str  # by its id alone, since anyone may ask for health
    reason: str  # for the operator


@dataclass(frozen=True)
class Backlog:
    queue: str
    waiting: int
    oldest_at: datetime | None
    stuck_count: int
    stuck: Sequence[StuckItem]  # the first few
    refused: int = 0  # items of the last day that the other side has not taken
    trouble: str | None = None  # why the whole queue stands still, in words that anyone may read
    cause: str | None = None  # of that, in the other side's words
    warning: str | None = None

    @property
    def is_well(self) -> bool:
        """A webhook that fails is its owner's to mend."""
        return not (self.trouble or self.warning or (self.stuck and self.queue != "webhooks"))

    @property
    def age_seconds(self) -> float:
        return max(0, (now() - self.oldest_at).total_seconds()) if self.oldest_at else 0


def late_before() -> datetime:
    """Work that fell due before this should have been done by now."""
    return now() - max(LEAST_DELAY, timedelta(seconds=MISSED_SWEEPS * settings().sweep_seconds))
