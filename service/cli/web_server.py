"""The web server, waitress, in a thread."""

import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Flask
from waitress import create_server

from service.base.settings import MAX_MAIL_BYTES

THREADS = 16
MAX_CONNECTIONS = 400  # below what select() can watch on any system


@contextmanager
def serving(app: Flask, bound: socket.socket) -> Iterator[None]:
    """Answer on a bound socket until the block ends, and then finish the requests that are under way."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns of every request that has to queue
    server = create_server(
        app,
        sockets=[bound],
        threads=THREADS,
        connection_limit=MAX_CONNECTIONS,
        ident="Seapost",
        max_request_body_size=2 * MAX_MAIL_BYTES,  # below this, the app itself refuses, and says what the limit is
    )
    threading.Thread(target=server.run, name="web", daemon=True).start()
    try:
        yield
    finally:
        server.accepting = False
        server.task_dispatcher.shutdown()
