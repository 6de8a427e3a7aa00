"""The web server, waitress, in a thread."""

import logging
import socket
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from waitress import create_server

from service.api.live.holding import STEP_ASIDE
from service.api.live.waiting_room import waiting_room
from service.base.settings import MAX_MAIL_BYTES

DESKS = 16  # how many requests are worked on at once
MAX_CONNECTIONS = 500  # below what select() can watch on any system


class _Desks:
    """There is a thread for every request that can be held, but only a few may use the database at a time."""

    def __init__(self, app: Flask) -> None:
        self._app = app
        self._free = threading.Semaphore(DESKS)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ[STEP_ASIDE] = self._step_aside
        with self._free:
            return self._app(environ, start_response)

    @contextmanager
    def _step_aside(self) -> Iterator[None]:
        self._free.release()
        try:
            yield
        finally:
            self._free.acquire()


@contextmanager
def serving(app: Flask, bound: socket.socket) -> Iterator[None]:
    """Answer on a bound socket until the block ends, and then finish the requests that are under way."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns of every request that has to queue
    room = waiting_room(app)
    server = create_server(
        _Desks(app),
        sockets=[bound],
        threads=DESKS + room.places.in_all + room.places.brief,
        connection_limit=MAX_CONNECTIONS,
        channel_request_lookahead=1,  # so that it notices when the client of a held request hangs up
        ident="Seapost",
        max_request_body_size=2 * MAX_MAIL_BYTES,  # below this, the app itself refuses, and says what the limit is
    )
    threading.Thread(target=server.run, name="web", daemon=True).start()
    try:
        yield
    finally:
        server.accepting = False
        room.close()
        server.task_dispatcher.shutdown()
