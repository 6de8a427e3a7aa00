"""Opening an installation by its settings, running its command, and seeing all that it has stored."""

import threading
from contextlib import contextmanager

from click.testing import CliRunner
from sqlalchemy import event, select
from sqlalchemy.exc import OperationalError

from service.app import create_app
from service.base.database import connected, db
from service.base.settings import load_settings
from service.cli import main
from service.ops.schema import all_tables

_making = threading.Lock()  # routes are compiled with `ast`, which in Python 3.11 fails when threads use it at once


@contextmanager
def opened(environ):
    with _making:
        app = create_app(load_settings(environ))
    with connected(app):
        yield app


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
        for name, table in all_tables().tables.items()
    }
    db.session.rollback()
    return rows
