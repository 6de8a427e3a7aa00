"""Celery's scheduler, with a heartbeat for the dashboard."""

import logging
import time
from collections.abc import Callable
from typing import Any

from celery.beat import ScheduleEntry, Scheduler, SchedulingError
from flask.ctx import AppContext
from sqlalchemy.exc import SQLAlchemyError

from service.base.database import transactional
from service.base.heartbeats import SCHEDULER, SCHEDULER_HEARTBEAT_SECONDS, beat
from service.base.outages import DiskFull

log = logging.getLogger(__name__)


class HeartbeatScheduler(Scheduler):  # type: ignore[misc]
    """It builds on the plain `Scheduler`, which keeps no file."""

    def __init__(self, *args: Any, app_context: Callable[[], AppContext], **options: Any) -> None:
        super().__init__(*args, **options)
        self._app_context = app_context
        self._next_heartbeat = time.monotonic()
        self._failing = False

    def apply_entry(self, entry: ScheduleEntry, producer: Any = None) -> None:
        """One line for an outage of the broker, where Celery would log a trace for every job of every sweep."""
        try:
            self.apply_async(entry, producer=producer, advance=False)
        except SchedulingError as error:
            if not self._failing:
                log.warning("The scheduler cannot reach the broker, so workers sweep unasked: %s", error)
            self._failing = True
        else:
            self._failing = False

    def tick(self, *args: Any, **options: Any) -> Any:
        pause = super().tick(*args, **options)
        if time.monotonic() >= self._next_heartbeat:
            self._next_heartbeat = time.monotonic() + SCHEDULER_HEARTBEAT_SECONDS
            self._record_heartbeat()
        return pause

    def _record_heartbeat(self) -> None:
        try:
            with self._app_context():
                transactional(beat)(SCHEDULER)
        except (SQLAlchemyError, DiskFull) as error:
            log.warning("The scheduler goes on, but could not leave its heartbeat: %s", error)
