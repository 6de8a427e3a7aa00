"""Locks by name. They end with the process that holds them, however it ends."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from zlib import crc32

from sqlalchemy import text

from service.base.database import db

_LARGEST_KEY = 2**31
_TRY = text("SELECT pg_try_advisory_xact_lock(CAST(:name AS integer), CAST(:number AS integer))")
_WAIT = text("SELECT pg_advisory_xact_lock(CAST(:name AS integer), 0)")
_FILES: dict[str, "_LockFile"] = {}


def lock_until_commit(name: str) -> None:
    """Inside a transaction. SQLite has only one writer anyway."""
    if db.engine.dialect.name != "sqlite":
        db.session.execute(_WAIT, {"name": crc32(name.encode()) % _LARGEST_KEY})


def try_lock(name: str, number: int) -> AbstractContextManager[bool]:
    """It outlasts transactions, and gives False at once if the lock is taken.

    On SQLite, one process at a time holds locks of one name.
    """
    if db.engine.dialect.name != "sqlite":
        return _in_postgresql(name, number)
    path = f"{db.engine.url.database}.{name}-lock"
    return _FILES.setdefault(path, _LockFile(path)).hold(number)


@contextmanager
def _in_postgresql(name: str, number: int) -> Iterator[bool]:
    keys = {"name": crc32(name.encode()) % _LARGEST_KEY, "number": number % _LARGEST_KEY}
    with db.engine.connect() as connection:  # a lock of its transaction, so that it works through a pooler too
        yield bool(connection.scalar(_TRY, keys))


class _LockFile:
    """An empty database beside ours, since SQLite knows how to lock a file on every system."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._guard = threading.Lock()
        self._held: set[int] = set()
        self._open = ExitStack()

    @contextmanager
    def hold(self, number: int) -> Iterator[bool]:
        is_ours = self._take(number)
        try:
            yield is_ours
        finally:
            if is_ours:
                self._give_back(number)

    def _take(self, number: int) -> bool:
        with self._guard:
            if number in self._held or not (self._held or self._lock_the_file()):
                return False
            self._held.add(number)
            return True

    def _lock_the_file(self) -> bool:
        with ExitStack() as opening:
            file = sqlite3.connect(self._path, timeout=0, isolation_level=None, check_same_thread=False)
            opening.callback(file.close)
            if is_locked := _lock(file):
                self._open = opening.pop_all()
            return is_locked

    def _give_back(self, number: int) -> None:
        with self._guard:
            self._held.remove(number)
            if not self._held:
                self._open.close()


def _lock(file: sqlite3.Connection) -> bool:
    try:
        file.execute("PRAGMA journal_mode=OFF")
        file.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True
