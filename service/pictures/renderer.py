"""Where rasterising runs. resvg holds the GIL while it draws, so a server gives it a process of its own."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


class Renderer:
    """Runs jobs in the calling thread, or between `start` and `stop` in one child process."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None

    def start(self) -> None:
        with self._lock:
            self._pool = self._pool or _new_pool()

    def stop(self) -> None:
        with self._lock:
            pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(cancel_futures=True)

    def run(self, work: Callable[[Job], Result], job: Job) -> Result:
        try:
            return self._attempt(work, job)
        except (BrokenProcessPool, CancelledError):
            # Only once more, and never in this process: the job itself may be what killed the child.
            return self._attempt(work, job)

    def _attempt(self, work: Callable[[Job], Result], job: Job) -> Result:
        with self._lock:
            try:
                future = self._pool.submit(work, job) if self._pool else None
            except BrokenProcessPool:
                self._pool = _new_pool()
                future = self._pool.submit(work, job)
        return future.result() if future else work(job)


def _new_pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn"), initializer=_follow_parent)


def _follow_parent() -> None:
    # Ctrl-C reaches the whole process group, and it is the parent that decides when to stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
