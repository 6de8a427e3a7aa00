"""The web server, waitress, in a thread."""

import logging
import socket
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from waitress import create_server
from waitress.task import ThreadedTaskDispatcher

from service.base.settings import MAX_MAIL_BYTES
from service.games.waiters import STEP_ASIDE, waiters_of

MAX_ACTIVE_REQUESTS = 16  # how many requests are worked on at once
MAX_CONNECTIONS = 500  # below what select() can watch on any system


class _RequestLimiter:
    """Limit how many requests run at once. A long poll gives up its slot while it waits, and a thread is added."""

    threads: ThreadedTaskDispatcher  # the server's, once there is one

    def __init__(self, app: Flask, most_held: int) -> None:
        self._app = app
        self._most_held = most_held
        self._free = threading.Semaphore(MAX_ACTIVE_REQUESTS)
        self._lock = threading.Lock()
        self._held = 0
        self._spare_threads = 0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ[STEP_ASIDE] = self._step_aside
        with self._free:
            return self._app(environ, start_response)

    def close(self) -> None:
        """Finish the requests that are under way."""
        with self._lock:
            self._most_held = 0
        self.threads.shutdown()

    @contextmanager
    def _step_aside(self) -> Iterator[None]:
        self._count_held(+1)
        self._free.release()
        try:
            yield
        finally:
            self._free.acquire()
            self._count_held(-1)

    def _count_held(self, change: int) -> None:
        with self._lock:
            self._held += change
            if self._spare_threads < self._held <= self._most_held:
                self._spare_threads = self._held
                self.threads.set_thread_count(MAX_ACTIVE_REQUESTS + self._spare_threads)


@contextmanager
def serving(app: Flask, bound: socket.socket) -> Iterator[None]:
    """Answer on a bound socket until the block ends, and then finish the requests that are under way."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns of every request that has to queue
    held = waiters_of(app)
    limiter = _RequestLimiter(app, most_held=held.places.in_all + held.places.brief)
    server = create_server(
        limiter,
        sockets=[bound],
        threads=MAX_ACTIVE_REQUESTS,
        connection_limit=MAX_CONNECTIONS,
        channel_request_lookahead=1,  # so that it notices when the client of a held request hangs up
        clear_untrusted_proxy_headers=False,  # the app decides whom to believe, and must see that a proxy is there
        ident="Seapost",
        max_request_body_size=2 * MAX_MAIL_BYTES,  # below this, the app itself refuses, and says what the limit is
    )
    limiter.threads = server.task_dispatcher
    threading.Thread(target=server.run, name="web", daemon=True).start()
    try:
        yield
    finally:
        server.accepting = False
        held.close()
        limiter.close()
