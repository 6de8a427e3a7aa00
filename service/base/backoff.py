"""How long to wait before trying a failed delivery again."""

from datetime import timedelta

from service.base.runtime import settings


def backoff(earlier_failures: int, most_sweeps: int) -> timedelta:
    """One sweep after the first failure, then twice as long each time, up to `most_sweeps`."""
    doublings = min(earlier_failures, most_sweeps.bit_length())
    return timedelta(seconds=min(1 << doublings, most_sweeps) * settings().sweep_seconds)
