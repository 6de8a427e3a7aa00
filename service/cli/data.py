"""`seapost backup`, `seapost restore` and `seapost move-database`."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from sqlalchemy import func, select
from sqlalchemy.exc import DBAPIError

from service.base.errors import Failure
from service.base.outages import cause_of
from service.base.settings import Settings, SettingsError, load_settings
from service.cli.app_context import warn_of_ignored

_FILE = click.Path(dir_okay=False, path_type=Path)


@contextmanager
def _as_it_stands(database_url: str | None = None) -> Iterator[Settings]:
    """Unlike all other commands, these migrate nothing first: a backup is what one takes before an upgrade."""
    from service.app import create_app
    from service.base.database import connected

    try:
        settings = load_settings(os.environ | ({"SEAPOST_DATABASE_URL": database_url} if database_url else {}))
        if not database_url:
            warn_of_ignored(settings)
        with connected(create_app(settings)):
            yield settings
    except (SettingsError, Failure) as error:
        raise click.ClickException(str(error)) from None
    except DBAPIError as error:
        which = "The new database" if database_url else "The database (SEAPOST_DATABASE_URL)"
        raise click.ClickException(f"{which} cannot be used, and is left as it was: {cause_of(error)}") from None


@contextmanager
def _explaining(trouble: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise click.ClickException(f"{trouble}: {error.strerror or error}.") from None


def _holdings() -> str:
    from rules.state.refusal import counted
    from service.accounts.models import User
    from service.base.database import db
    from service.games.models import Game

    users, games = (db.session.execute(select(func.count()).select_from(each)).scalar_one() for each in (User, Game))
    return f"{counted(users, 'account')} and {counted(games, 'game')}"


@click.command()
@click.argument("file", type=_FILE)
def backup(file: Path) -> None:
    """Write the database, the secret key and the saved settings to FILE. Seapost may keep running."""
    from service.ops.backup.taking import back_up

    with _as_it_stands(), _explaining(f"No backup was written to {file}"):
        back_up(file)
    click.echo(f"Backed up to {file} ({file.stat().st_size / 1e6:.2f} MB). It holds every secret: keep it private.")


@click.command()
@click.argument("file", type=_FILE)
@click.option("--replace", is_flag=True, help="Overwrite a database that is not empty.")
@click.option("--resend", is_flag=True, help="Mail every awaited player again, as after moves were lost.")
def restore(file: Path, replace: bool, resend: bool) -> None:
    """Put the backup in FILE into the database and SEAPOST_HOME. Stop Seapost first."""
    from service.ops.backup.restoring import SECRET_KEY_FILE, resend_prompts, restore_database, restore_home

    with _as_it_stands() as settings:
        with _explaining(f"{file} cannot be read"):
            cover = restore_database(file, replace=replace)
        with _explaining(f"The database is restored, but its key and settings cannot be put in {settings.home}"):
            restore_home(cover, settings.home)
        click.echo(f"Restored {_holdings()}, as they were at {cover.taken_at}.")
        if resend:
            click.echo(f"Players who will be mailed again: {resend_prompts()}.")
        if load_settings().secret_key.decode() != cover.secret_key:
            key_file = settings.home / SECRET_KEY_FILE
            click.echo(f"SEAPOST_SECRET_KEY is not the backup's key. Unset it, or set it from {key_file}.", err=True)


@click.command("move-database")
@click.argument("url")
def move_database(url: str) -> None:
    """Copy all data to the empty database at URL, as from SQLite to PostgreSQL. Stop Seapost first."""
    from service.ops.backup.restoring import restore_database
    from service.ops.backup.taking import back_up

    if not url.strip().startswith(("postgresql://", "postgresql+psycopg://", "sqlite:///")):
        raise click.ClickException("URL must be like postgresql://user:pass@host/name or sqlite:////folder/file.")
    with (
        _as_it_stands() as settings,
        _explaining(f"The copy cannot pass through {settings.home}"),
        tempfile.TemporaryDirectory(dir=settings.home) as folder,
    ):
        back_up(Path(folder, "copy"))
        with _as_it_stands(url):
            restore_database(Path(folder, "copy"))
            click.echo(f"Copied {_holdings()}. The old database is left as it was.")
    click.echo("Now set SEAPOST_DATABASE_URL to the new one, and start Seapost.")
