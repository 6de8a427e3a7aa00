"""Rate limits. They are counted in each process's memory, so that a request need not write to the database."""

import math
import threading
from dataclasses import dataclass, field
from typing import NamedTuple

from flask import current_app

from service.api.problems import ApiFailure
from service.base.runtime import now, settings

MAX_REMEMBERED = 10_000


class Rate(NamedTuple):
    what: str
    burst: int
    per_second: float


REQUESTS = Rate("requests from this account", burst=10_000, per_second=200)
BAD_TOKENS = Rate("requests with a bad token from this address", burst=300, per_second=1)


@dataclass
class Buckets:
    """A bucket is known by the moment at which it will be full again. The least recently used are forgotten."""

    full_at: dict[tuple[str, object], float] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)

    def take(self, rate: Rate, who: object, moment: float) -> float:
        """Take one, and return 0; or if there is none, the seconds until there is."""
        key = (rate.what, who)
        with self.lock:
            full_at = max(self.full_at.pop(key, moment), moment)
            wait = max(0.0, full_at - moment - (rate.burst - 1) / rate.per_second)
            self.full_at[key] = full_at if wait else full_at + 1 / rate.per_second
            if len(self.full_at) > MAX_REMEMBERED:
                del self.full_at[next(iter(self.full_at))]
        return wait


def count(rate: Rate, who: object) -> None:
    buckets: Buckets = current_app.extensions["seapost.buckets"]
    if settings().rate_limits and (wait := math.ceil(buckets.take(rate, who, now().timestamp()))):
        raise ApiFailure("rate_limited", f"There are too many {rate.what}. Wait {wait} s.", retry_after=wait)
