"""Tell whether a server uses the database, so that no restore overwrites it meanwhile."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from sqlalchemy import event, text

from service.base.database import db
from service.base.errors import Conflict

_APPLICATION_NAME = "seapost server"
_SERVERS = text("SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND application_name = :name")


@contextmanager
def known_as_running() -> Iterator[None]:
    """The sign ends with the process, however that ends."""
    if db.engine.dialect.name == "sqlite":
        with _lock_file() as file:
            file.execute("BEGIN")
            file.execute("SELECT * FROM sqlite_master")  # a shared lock, until the file is closed
            yield
    else:
        event.listen(db.engine, "connect", _name_connection)
        db.session.close()
        db.engine.dispose()
        db.engine.connect().close()  # it stays open in the pool
        yield


def expect_no_server() -> None:
    if _is_server_running():
        message = "Seapost is running on this database, which is left as it is. Stop all its parts, and then restore."
        raise Conflict("server_running", message)


def _is_server_running() -> bool:
    if db.engine.dialect.name != "sqlite":
        with db.engine.connect() as connection:
            return bool(connection.scalar(_SERVERS, {"name": _APPLICATION_NAME}))
    with _lock_file(wait_seconds=0) as file:
        try:
            file.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            return True
    return False


def _lock_file(wait_seconds: float = 5) -> closing[sqlite3.Connection]:
    """An empty database beside ours."""
    return closing(sqlite3.connect(f"{db.engine.url.database}.server-lock", timeout=wait_seconds, isolation_level=None))


def _name_connection(connection: Any, record: object) -> None:
    connection.execute("SELECT set_config('application_name', %s, false)", [_APPLICATION_NAME])
    connection.commit()
