"""`seapost up`, and its parts one by one."""

from collections.abc import Callable
from typing import Any

import click

from service.cli.app_context import open_seapost
from service.cli.parts import DEFAULT_PORT, Component, Flags, run_parts

_PORT = click.IntRange(0, 65535)


def _with_flags(command: Callable[..., None]) -> click.Command:
    """All take the same flags, so that one line of settings serves each part."""
    flags = [
        click.Option(["--host"], default="127.0.0.1", show_default=True, help="The address to listen on."),
        click.Option(["--port"], type=_PORT, help=f"For the web; 0 takes a free one.  [default: {DEFAULT_PORT}]"),
        click.Option(["--smtp-host"], help="Another address for incoming mail.  [default: --host]"),
        click.Option(["--smtp-port"], type=_PORT, default=8025, show_default=True, help="For incoming mail."),
    ]
    return click.command(params=flags)(command)


@_with_flags
def up(**flags: Any) -> None:
    """Run all of Seapost: web, worker, scheduler and mail receiver."""
    run_parts(set(Component), Flags(**flags))


@_with_flags
def web(**flags: Any) -> None:
    """Run the web server alone."""
    run_parts({Component.WEB}, Flags(**flags))


@_with_flags
def worker(**flags: Any) -> None:
    """Run a worker alone: it reads replies, moves bots, keeps deadlines and sends mail."""
    run_parts({Component.WORKER}, Flags(**flags))


@_with_flags
def scheduler(**flags: Any) -> None:
    """Run the scheduler alone: it tells the workers on Redis when to sweep."""
    run_parts({Component.SCHEDULER}, Flags(**flags))


@_with_flags
def receiver(**flags: Any) -> None:
    """Run the SMTP server for replies alone."""
    run_parts({Component.RECEIVER}, Flags(**flags))


@_with_flags
def migrate(**flags: Any) -> None:
    """Bring the database up to date. Every other command that needs it does so too."""
    with open_seapost():
        click.echo("The database is up to date.")
