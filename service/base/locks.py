"""Locks that outlast a transaction, and end with the process that holds them, however it ends."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from zlib import crc32

from sqlalchemy import Integer, cast, func, select

from service.base.database import db

_LARGEST_KEY = 2**31


def try_lock(name: str, number: int) -> AbstractContextManager[bool]:
    """Gives False at once if the lock is taken. On SQLite, all numbers of one name share it."""
    return _in_a_file(name) if db.engine.dialect.name == "sqlite" else _in_postgresql(name, number)


@contextmanager
def _in_postgresql(name: str, number: int) -> Iterator[bool]:
    keys = (cast(key % _LARGEST_KEY, Integer) for key in (crc32(name.encode()), number))
    with db.engine.connect() as connection:  # a lock of its transaction, so that it works through a pooler too
        yield bool(connection.scalar(select(func.pg_try_advisory_xact_lock(*keys))))


@contextmanager
def _in_a_file(name: str) -> Iterator[bool]:
    """An empty database beside ours, since SQLite knows how to lock a file on every system."""
    with closing(sqlite3.connect(f"{db.engine.url.database}.{name}-lock", timeout=0, isolation_level=None)) as file:
        yield _lock(file)


def _lock(file: sqlite3.Connection) -> bool:
    try:
        file.execute("PRAGMA journal_mode=OFF")
        file.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True
