"""Tell a temporary database outage from a bug in the work that was being done."""

import sqlite3

from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from rules.state.message import Message
from service.base.errors import Failure

# PostgreSQL's codes, or how they begin.
_DISK_FULL = "53100"
_READ_ONLY = "25006"  # as after a change to a standby
_VALUE_TOO_LARGE = "54"


class DiskFull(Failure):
    status = 503

    def __init__(self) -> None:
        message = Message("The server's disk is full or cannot be written to, so nothing was changed. Try again later.")
        super().__init__("not_ready", message, retry_after=60)


def is_disk_full(error: BaseException) -> bool:
    """SQLite says "full" when the disk is, and "I/O error" for a quota or a limit on files."""
    cause = getattr(error, "orig", None)
    sqlite_code = getattr(cause, "sqlite_errorcode", None)
    return sqlite_code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE) or _sqlstate(error) == _DISK_FULL


def is_outage(error: BaseException) -> bool:
    """If so, the same work will succeed later. If not, it must be set aside, or it would hold up all behind it."""
    if isinstance(error, DiskFull | PoolTimeout | InterfaceError) or _sqlstate(error) == _READ_ONLY:
        return True
    if isinstance(error, OperationalError):
        return not _sqlstate(error).startswith(_VALUE_TOO_LARGE)
    return isinstance(error, DBAPIError) and error.connection_invalidated


def cause_of(error: BaseException) -> str:
    """In one line, and without the statement."""
    return str(getattr(error, "orig", error)).strip().partition("\n")[0]


def _sqlstate(error: BaseException) -> str:
    return getattr(getattr(error, "orig", None), "sqlstate", None) or ""
