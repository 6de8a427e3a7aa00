"""What every command that needs the database does first."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from service.base.errors import Failure
from service.base.settings import Settings, SettingsError, load_settings

if TYPE_CHECKING:
    from flask import Flask

log = logging.getLogger(__name__)


def warn_of_ignored(settings: Settings) -> None:
    for sentence in settings.ignored:
        log.warning("%s", sentence)


@contextmanager
def open_seapost(default_url: str | None = None, check: Callable[[Settings], None] | None = None) -> Iterator["Flask"]:
    """The app, with its context and an up-to-date database. What an operator can mend is reported without a trace."""
    from alembic.util import CommandError
    from sqlalchemy.exc import DBAPIError

    from service.app import create_app
    from service.base.database import connected
    from service.base.outages import cause_of
    from service.ops.logs import logging_to_stderr
    from service.ops.schema import migrate

    try:
        settings = load_settings(default_url=default_url)
        app = create_app(settings)
        with logging_to_stderr(settings), connected(app):
            warn_of_ignored(settings)
            if check:
                check(settings)
            migrate()
            yield app
    except (SettingsError, Failure) as error:
        raise click.ClickException(str(error)) from None
    except DBAPIError as error:
        raise click.ClickException(f"The database (SEAPOST_DATABASE_URL) cannot be used: {cause_of(error)}") from None
    except CommandError as error:
        raise click.ClickException(f"The database may be from a newer Seapost, and is left as it is: {error}") from None
