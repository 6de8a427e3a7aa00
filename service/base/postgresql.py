"""Connections to PostgreSQL that stay cheap over many short transactions."""

import select
import time
from collections.abc import Callable
from typing import Any

import psycopg
from psycopg import IsolationLevel
from psycopg.pq import TransactionStatus
from sqlalchemy import Dialect, Engine, event
from sqlalchemy.exc import InvalidatePoolError
from sqlalchemy.pool import ConnectionPoolEntry

TRUSTED_SECONDS = 2  # a connection that answered so recently is not pinged, unless the server has spoken since


class _PreparingConnection(psycopg.Connection[Any]):
    def rollback(self) -> None:
        """Every read ends in one, and psycopg would then forget its prepared statements, in case a table had gone."""
        if self.pgconn.transaction_status == TransactionStatus.INTRANS:
            self.pgconn.exec_(b"ROLLBACK")
        super().rollback()


def _has_unasked_input(connection: psycopg.Connection[Any]) -> bool:
    """As when the server has hung up."""
    return connection.closed or bool(select.select([connection.fileno()], [], [], 0)[0])


def look_after_connections(engine: Engine, is_writing: Callable[[], bool]) -> None:
    @event.listens_for(engine, "do_connect")
    def connect(dialect: Dialect, record: object, arguments: tuple[Any, ...], options: dict[str, Any]) -> object:
        return _PreparingConnection.connect(*arguments, **options)

    @event.listens_for(engine, "checkin")
    def note_time(connection: object, record: ConnectionPoolEntry) -> None:
        record.info["idle_since"] = time.monotonic()

    @event.listens_for(engine, "checkout")
    def ping(connection: Any, record: ConnectionPoolEntry, proxy: object) -> None:
        idle_seconds = time.monotonic() - record.info.get("idle_since", float("inf"))
        if idle_seconds > TRUSTED_SECONDS or _has_unasked_input(connection):
            try:
                engine.dialect.do_ping(connection)
            except psycopg.Error as error:
                raise InvalidatePoolError from error  # the pool then connects afresh

    @event.listens_for(engine, "checkout")
    def isolate(connection: Any, record: ConnectionPoolEntry, proxy: object) -> None:
        """A reader sees one moment, as in SQLite. A writer takes locks, and must see what came while it waited."""
        connection.isolation_level = IsolationLevel.READ_COMMITTED if is_writing() else IsolationLevel.REPEATABLE_READ
