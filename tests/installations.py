"""Opening an installation by its settings, running its command, and seeing all that it has stored."""

from contextlib import contextmanager

from click.testing import CliRunner
from sqlalchemy import select

from service.app import create_app
from service.base.database import db
from service.base.settings import load_settings
from service.cli import main
from service.schema import all_tables


@contextmanager
def opened(environ):
    app = create_app(load_settings(environ))
    with app.app_context():
        try:
            yield app
        finally:
            db.session.close()
            db.engine.dispose()


def seapost(environ, *arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), env=environ, catch_exceptions=False)


def stored_rows():
    """Every row of every table, as the models read it."""
    db.session.rollback()
    rows = {
        name: sorted(map(repr, map(tuple, db.session.execute(select(table)))))
        for name, table in all_tables().tables.items()
    }
    db.session.rollback()
    return rows
