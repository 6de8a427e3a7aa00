"""Waking the worker after a commit."""

import logging
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from service.base.runtime import Job, Runtime
from service.base.settings import Settings
from worker.tasks import create_celery, task_name

log = logging.getLogger(__name__)


class Nudger:
    """Sends from a thread of its own, so that no move waits for the broker."""

    def __init__(self, settings: Settings) -> None:
        self._celery = create_celery(settings)
        self._sender = ThreadPoolExecutor(1, thread_name_prefix="nudges")
        self._lock = threading.Lock()
        self._unsent: set[Job] = set()
        self._closed = False
        self._failing = False

    def nudge(self, job: Job) -> None:
        with self._lock:
            if job not in self._unsent and not self._closed:
                self._unsent.add(job)
                self._sender.submit(self._send, job)

    def close(self) -> None:
        """Send what is left."""
        with self._lock:
            self._closed = True
        self._sender.shutdown()
        self._celery.close()

    def _send(self, job: Job) -> None:
        with self._lock:
            self._unsent.remove(job)
        try:
            self._celery.tasks[task_name(job)].delay()
        except Exception as error:
            if not self._failing:
                log.warning("The broker cannot be reached, so work waits for the sweep: %s", error)
            self._failing = True
        else:
            self._failing = False


@contextmanager
def nudging(runtime: Runtime) -> Iterator[None]:
    """Inside the block, every commit that queues work wakes a worker."""
    nudger = Nudger(runtime.settings)
    before, runtime.nudge = runtime.nudge, nudger.nudge
    try:
        yield
    finally:
        runtime.nudge = before
        nudger.close()
