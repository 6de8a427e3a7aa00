"""The threads in which a worker does the items of each queue."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, Generic

from flask import Flask, current_app
from flask.ctx import AppContext

from service.base.database import db
from service.base.queues import HAND_OVER, Doubt, Item, Key, Queue, attempt, look_afresh
from service.base.runtime import Job
from worker.job_runner import log_stop

SLOW_SECONDS = 2.0  # after an item that took longer, the next one of its lane counts as set back


@contextmanager
def queue_threads(app: Flask) -> Iterator[None]:
    """Inside the block, the app's queues have threads. At its end, the items under way are finished."""
    pools: dict[Job, _Pool[Any]] = {}
    app.extensions[HAND_OVER] = lambda queue: pools.setdefault(queue.job, _Pool(queue)).refill()
    try:
        yield
    finally:
        for pool in pools.values():
            pool.close()
        for pool in pools.values():
            pool.wait_until_idle()
        del app.extensions[HAND_OVER]


class _Pool(Generic[Key]):
    """The threads of one queue in one process."""

    def __init__(self, queue: Queue[Key]) -> None:
        self._queue = queue
        self._changed = threading.Condition()
        self._waiting: list[Item[Key]] = []
        self._running: dict[Hashable, Doubt] = {}  # by lane
        self._slow_lanes: set[Hashable] = set()
        self._threads = 0
        self._closed = False

    def refill(self) -> None:
        look_afresh()
        items = list(self._queue.due())
        db.session.rollback()
        with self._changed:
            self._waiting = items
            while item := self._take():
                self._threads += 1
                # A daemon, so that it delays no shutdown. Its item is still in the database.
                arguments = (current_app.app_context(), item)
                threading.Thread(target=self._run, args=arguments, name=self._queue.job, daemon=True).start()

    def close(self) -> None:
        with self._changed:
            self._closed = True

    def wait_until_idle(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._threads)

    def _run(self, context: AppContext, first: Item[Key]) -> None:
        """The last lane stays taken until the worker has closed its connection, so that the limit holds."""
        item, has_done_any = first, False
        with context:
            try:
                with self._queue.worker() as work:
                    while True:
                        has_done_any |= self._do(work, item)
                        if (following := self._take_after(item)) is None:
                            break
                        item = following
            except Exception as error:
                has_done_any = False
                log_stop(self._queue.job, error)
            with self._changed:
                del self._running[item.lane]
            try:
                if has_done_any:
                    self.refill()  # for what has come due meanwhile
            except Exception as error:
                log_stop(self._queue.job, error)
        with self._changed:
            self._threads -= 1
            self._changed.notify_all()

    def _do(self, work: Callable[[Key], bool], item: Item[Key]) -> bool:
        began = time.monotonic()
        is_done = attempt(self._queue, work, item.key)
        with self._changed:
            if not is_done:
                self._waiting = [each for each in self._waiting if each.lane != item.lane]
            elif time.monotonic() - began > SLOW_SECONDS:
                self._slow_lanes.add(item.lane)
            else:
                self._slow_lanes.discard(item.lane)
        return is_done

    def _take_after(self, item: Item[Key]) -> Item[Key] | None:
        with self._changed:
            doubt = self._running.pop(item.lane)
            self._waiting = [each for each in self._waiting if each.key != item.key]  # listed while it was under way
            following = self._take()
            if following is None:
                self._running[item.lane] = doubt
            return following

    def _take(self) -> Item[Key] | None:
        """Under the lock."""
        passed_over = set(self._running)
        for item in () if self._closed else self._waiting:
            doubt = Doubt.SET_BACK if item.lane in self._slow_lanes else item.doubt
            if item.lane not in passed_over and self._has_room_for(doubt):
                self._waiting.remove(item)
                self._running[item.lane] = doubt
                return item
            passed_over.add(item.lane)
        return None

    def _has_room_for(self, doubt: Doubt) -> bool:
        def has_room(level: int) -> bool:
            share = max(1, self._queue.threads() * (4 - level) // 4)
            return sum(each >= level for each in self._running.values()) < share

        return all(map(has_room, range(doubt + 1)))
