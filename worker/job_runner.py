"""Running one kind of job: one run at a time, however many nudges come."""

import logging
import threading
import time
from collections.abc import Callable

from flask import Flask

from service.base.outages import cause_of, is_outage

log = logging.getLogger(__name__)


def log_stop(name: str, error: Exception) -> None:
    if is_outage(error):
        log.warning("%s waits for the database: %s", name, cause_of(error))
    else:
        log.error("%s failed; the next sweep tries again", name, exc_info=error)


class JobRunner:
    """A job does one batch and returns how many things it did. Its runner calls it until nothing is left."""

    def __init__(self, app: Flask, job: Callable[[], int]) -> None:
        self._app = app
        self._job = job
        self._changed = threading.Condition()
        self._running = False
        self._wanted = False
        self._closed = False
        self._last_run = time.monotonic()

    def run(self) -> None:
        """While a run is under way this returns at once, and that run looks for work once more before it ends."""
        with self._changed:
            self._wanted = True
            if self._running:
                return
            self._running = True
        did_something = False
        while self._goes_on(did_something):
            did_something = self._one_batch()

    def run_when_idle(self, seconds: float) -> None:
        """Until the runner is closed, run the job whenever nothing else has for that long."""
        while True:
            with self._changed:
                if self._changed.wait_for(lambda: self._closed, timeout=seconds):
                    return
            if time.monotonic() - self._last_run >= seconds:
                self.run()

    def close(self) -> None:
        """Start no further batch."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def wait_until_idle(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._running)

    def _goes_on(self, did_something: bool) -> bool:
        with self._changed:
            self._running = (did_something or self._wanted) and not self._closed
            self._wanted = False
            self._last_run = time.monotonic()
            self._changed.notify_all()
            return self._running

    def _one_batch(self) -> bool:
        try:
            with self._app.app_context():
                return self._job() > 0
        except Exception as error:
            log_stop(self._job.__name__, error)
            return False
