"""The database, and the transaction in which every change is made."""

import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from datetime import UTC, datetime
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import (
    JSON,
    BigInteger,
    DateTime,
    Dialect,
    Index,
    Integer,
    MetaData,
    Text,
    TypeDecorator,
    event,
    text,
)
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.orm import DeclarativeBase

from rules.state.codec import decoder_for, encode
from service.base.outages import DiskFull, cause_of, is_disk_full
from service.base.runtime import Job, runtime

P = ParamSpec("P")
T = TypeVar("T")

MAX_ATTEMPTS = 4
MAX_ID = 2**31 - 1  # a larger number, as someone may type, would overflow a query
CONNECT_SECONDS = 10
BUSY_SECONDS = 15
DECODED_VALUES_KEPT = 256

BigId = BigInteger().with_variant(Integer, "sqlite")  # 64 bits in both; SQLite counts up only an INTEGER key

_DEADLOCK = "40P01"
_nudges: ContextVar[set[Job] | None] = ContextVar("nudges", default=None)  # a set while a transaction is open
_callbacks: ContextVar[dict[str, Callable[[], None]]] = ContextVar("callbacks")

log = logging.getLogger(__name__)


class PlainText(TypeDecorator[str]):
    """Text with no NUL, which PostgreSQL refuses even in a search."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value.replace("\0", "\ufffd") if isinstance(value, str) else value


class Instant(TypeDecorator[datetime]):
    """A moment in UTC, which SQLite would otherwise return with no zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.astimezone(UTC).replace(tzinfo=None) if value else None

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value else None


class Frozen(TypeDecorator[Any]):
    """A frozen dataclass, as JSON. A field that is added with a default needs no migration."""

    impl = JSON
    cache_ok = True

    def __init__(self, kind: Any) -> None:
        super().__init__()
        self.kind = kind

    def process_bind_param(self, value: Any, dialect: Dialect) -> Any:
        return encode(value)

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return None if value is None else decoder_for(self.kind)(value)

    def result_processor(self, dialect: Dialect, coltype: Any) -> Any:
        """SQLite gives the text, and most of a game's clocks and order books are as they were at the last move."""
        decode: Any = super().result_processor(dialect, coltype)
        return lru_cache(DECODED_VALUES_KEPT)(decode) if dialect.name == "sqlite" else decode


class Model(DeclarativeBase):
    """JSON columns notice assignment only: give them a new value rather than changing the old one."""

    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map = {int: BigId, datetime: Instant, str: PlainText, dict[str, Any]: JSON, list[Any]: JSON}


db = SQLAlchemy(metadata=Model.metadata, session_options={"expire_on_commit": False})


def connect_database(app: Flask, url: str) -> None:
    is_sqlite = url.startswith("sqlite")
    app.config["SQLALCHEMY_DATABASE_URI"] = url
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {
        "pool_size": 5 if is_sqlite else 15,  # PostgreSQL starts a process for each new one
        "max_overflow": 20 if is_sqlite else 10,
        "pool_use_lifo": True,
        "hide_parameters": True,  # they hold hands and secrets, and errors are logged
        "connect_args": {} if is_sqlite or "connect_timeout" in url else {"connect_timeout": CONNECT_SECONDS},
    }
    db.init_app(app)
    app.teardown_appcontext(_let_go)
    with app.app_context():
        if is_sqlite:
            event.listen(db.engine, "connect", _configure_sqlite)
            # No `begin` listener, since any listener on the engine slows every statement.
            db.engine.dialect.do_begin = _begin_in_sqlite  # type: ignore[method-assign]
        else:
            from service.base.postgresql import look_after_connections  # psycopg is slow to load

            look_after_connections(db.engine, is_writing=lambda: _nudges.get() is not None)


@contextmanager
def connected(app: Flask) -> Iterator[None]:
    """The app's context, which at its end leaves no connection open."""
    with app.app_context():
        try:
            yield
        finally:
            db.session.close()
            db.engine.dispose()


def _let_go(error: BaseException | None) -> None:
    """Runs before Flask-SQLAlchemy's own teardown, in which a lost connection would turn a good answer into a 500."""
    try:
        db.session.close()
    except DBAPIError as trouble:
        log.warning("The database hung up: %s", cause_of(trouble))


def _configure_sqlite(connection: sqlite3.Connection, record: object) -> None:
    connection.isolation_level = None
    for pragma in (f"busy_timeout={1000 * BUSY_SECONDS}", "foreign_keys=ON", "synchronous=FULL"):
        connection.execute(f"PRAGMA {pragma}")
    _switch_to_wal(connection)


def _switch_to_wal(connection: sqlite3.Connection) -> None:
    """When parts start together on a new file, SQLite refuses all but one at once, whatever the busy timeout."""
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def _begin_in_sqlite(dbapi_connection: Any) -> None:
    dbapi_connection.execute("BEGIN" if _nudges.get() is None else "BEGIN IMMEDIATE")


def transactional(use_case: Callable[P, T]) -> Callable[P, T]:
    """Run a use case in one write transaction, or as part of the one that is open.

    It runs again if it lost a race for a unique row, so it must do nothing outside the database. Rows that were
    loaded before it are read afresh.
    """

    @wraps(use_case)
    def in_transaction(*args: P.args, **kwargs: P.kwargs) -> T:
        if _nudges.get() is not None:
            return use_case(*args, **kwargs)
        for _ in range(MAX_ATTEMPTS - 1):
            try:
                return _commit(lambda: use_case(*args, **kwargs))
            except DBAPIError as error:
                if not isinstance(error, IntegrityError) and getattr(error.orig, "sqlstate", None) != _DEADLOCK:
                    raise
        return _commit(lambda: use_case(*args, **kwargs))

    return in_transaction


def _commit(work: Callable[[], T]) -> T:
    db.session.rollback()
    db.session.expire_all()
    jobs: set[Job] = set()
    callbacks: dict[str, Callable[[], None]] = {}
    with _turn_to_write():
        token, callbacks_token = _nudges.set(jobs), _callbacks.set(callbacks)
        try:
            result = work()
            db.session.commit()
        except BaseException as error:
            db.session.rollback()
            if is_disk_full(error):
                log.error("The database's disk is full or cannot be written to: %s", cause_of(error))
                raise DiskFull from error
            raise
        finally:
            _nudges.reset(token)
            _callbacks.reset(callbacks_token)
    runtime().committed.set()
    for callback in callbacks.values():
        callback()
    for job in sorted(jobs):
        runtime().nudge(job)
    return result


def _turn_to_write() -> AbstractContextManager[Any]:
    # SQLite's own waiting starves some writers; a lock serves the threads of a process in turn.
    return runtime().sqlite_writer if db.engine.dialect.name == "sqlite" else nullcontext()


def nudge_after_commit(job: Job) -> None:
    jobs = _nudges.get()
    assert jobs is not None, "work is queued only inside a transaction"
    jobs.add(job)


def after_commit(name: str, callback: Callable[[], None]) -> None:
    """It runs once for each `name`, outside the transaction, and before the worker is woken."""
    _callbacks.get()[name] = callback


def partial_index(name: str, *columns: str, where: str) -> Index:
    return Index(name, *columns, sqlite_where=text(where), postgresql_where=text(where))
