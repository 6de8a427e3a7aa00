"""What every command that needs the database does first."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from service.base.errors import Failure
from service.base.settings import SettingsError, load_settings

if TYPE_CHECKING:
    from flask import Flask


@contextmanager
def open_seapost(default_url: str | None = None) -> Iterator["Flask"]:
    """The app, with its context and an up-to-date database. What an operator can mend is reported without a trace."""
    from alembic.util import CommandError
    from sqlalchemy.exc import DBAPIError

    from service.app import create_app
    from service.base.database import db
    from service.schema import migrate

    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    try:
        app = create_app(load_settings(default_url=default_url))
        with app.app_context():
            try:
                migrate()
                yield app
            finally:
                db.session.close()
                db.engine.dispose()
    except (SettingsError, Failure) as error:
        raise click.ClickException(str(error)) from None
    except DBAPIError as error:
        cause = str(error.orig).strip().partition("\n")[0]
        raise click.ClickException(f"The database (SEAPOST_DATABASE_URL) cannot be used: {cause}") from None
    except CommandError as error:
        raise click.ClickException(f"The database may be from a newer Seapost, and is left as it is: {error}") from None
