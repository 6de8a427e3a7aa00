"""Bringing a database up to date."""

from collections.abc import Iterator
from contextlib import contextmanager

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, NullPool, create_engine, inspect, text

from service.base.database import db
from service.base.errors import Conflict

SCRIPTS = "migrations:."

_MIGRATION_LOCK = 0x5EA9057
_SQLITE_OPTIONS = {"isolation_level": None, "timeout": 600}  # another process may be migrating


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config()
    config.set_main_option("script_location", SCRIPTS)
    config.attributes["connection"] = connection
    return config


def known_revisions() -> list[str]:
    """The newest first."""
    return [script.revision for script in ScriptDirectory.from_config(alembic_config()).walk_revisions()]


def revision_of(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def upgrade(connection: Connection, revision: str = "head") -> None:
    command.upgrade(alembic_config(connection), revision)


def table_names_at(revision: str) -> list[str]:
    """Found by running the revisions in memory, since the models tell only of the newest."""
    with create_engine("sqlite://", poolclass=NullPool).connect() as scratch:
        upgrade(scratch, revision)
        return [name for name in inspect(scratch).get_table_names() if name != "alembic_version"]


@contextmanager
def changing_tables() -> Iterator[Connection]:
    """One transaction, in one process at a time.

    SQLite alters a table by dropping it for a copy, which would take the rows that refer to it along. So this has
    a connection of its own, on which references are checked only at the end.
    """
    db.session.close()
    is_sqlite = db.engine.dialect.name == "sqlite"
    options = _SQLITE_OPTIONS if is_sqlite else {}
    engine = create_engine(db.engine.url, poolclass=NullPool, hide_parameters=True, connect_args=options)
    with engine.begin() as connection:
        if is_sqlite:
            connection.execute(text("BEGIN IMMEDIATE"))
        else:
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
        yield connection
        if is_sqlite and (broken := connection.execute(text("PRAGMA foreign_key_check")).first()):
            message = f"A row of `{broken.table}` refers to a missing one of `{broken.parent}`, so nothing was changed."
            raise Conflict("broken_reference", message)


def migrate() -> None:
    """Safe to run at any time, and from several processes at once. With nothing to do, it writes nothing."""
    with db.engine.connect() as connection:
        if revision_of(connection) == ScriptDirectory.from_config(alembic_config()).get_current_head():
            return
    with changing_tables() as connection:
        upgrade(connection)
