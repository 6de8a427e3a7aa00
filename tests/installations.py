"""Opening an installation by its settings, running its command, and seeing all that it has stored."""

import threading
from contextlib import contextmanager

from click.testing import CliRunner
from flask import Flask
from sqlalchemy import event, select
from sqlalchemy.exc import OperationalError

from service.app import create_app
from service.base.database import Model, connected, db
from service.base.settings import load_settings
from service.cli import main
from tests.caches import CachedRule, TemplateCache, share_statements

Flask.url_rule_class = CachedRule  # also for the apps that commands make

_making = threading.Lock()  # routes are compiled with `ast`, which in Python 3.11 fails when threads use it at once


@contextmanager
def opened(environ):
    with _making:
        app = create_app(load_settings(environ))
    app.jinja_env.bytecode_cache = TemplateCache()
    with connected(app):
        share_statements(db.engine)
        if db.engine.name == "sqlite":
            event.listen(db.engine, "connect", _skip_fsync)
        yield app


def _skip_fsync(connection, record):
    """A commit then outlives the process, though not the machine. The journeys' processes do wait for the disk."""
    connection.execute("PRAGMA synchronous=OFF")


def seapost(environ, *arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), env=environ, catch_exceptions=False)


def fail_statements(opening):
    """From now on the database is out of reach for the statements that open with these words."""

    @event.listens_for(db.engine, "before_cursor_execute")
    def fail(connection, cursor, statement, *rest):
        if statement.startswith(opening):
            raise OperationalError(statement, None, ConnectionError("The server hung up."))


def stored_rows():
    """Every row of every table, as the models read it."""
    db.session.rollback()
    rows = {
        name: sorted(map(repr, map(tuple, db.session.execute(select(table)))))
        for name, table in Model.metadata.tables.items()
    }
    db.session.rollback()
    return rows
