"""`seapost mail explain`. It needs no database and no server."""

import json

import click

from service.base.settings import MAX_MAIL_BYTES
from service.mail.parsing.message import parse_mail
from service.mail.parsing.robots import robot_of
from service.mail.parsing.typed import typed_text
from service.mail.parsing.unreadable import why_unreadable


@click.group()
def mail() -> None:
    """Look into saved mail."""


@mail.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, allow_dash=True))
def explain(files: tuple[str, ...]) -> None:
    """Say how each saved mail would be read, as one line of JSON."""
    for name in files:
        click.echo(json.dumps({"file": click.format_filename(name), **_explained(_bytes_of(name))}))


def _bytes_of(name: str) -> bytes:
    try:
        with click.open_file(name, "rb") as file:
            raw: bytes = file.read(MAX_MAIL_BYTES + 1)
    except OSError as error:
        raise click.FileError(name, error.strerror) from None
    if not raw:
        raise click.ClickException(f"{name} is empty.")
    if len(raw) > MAX_MAIL_BYTES:
        raise click.ClickException(f"{name} is too large. A mail has at most {MAX_MAIL_BYTES // 2**20} MB.")
    return raw


def _explained(raw: bytes) -> dict[str, str | None]:
    saved = parse_mail(raw)
    if robot := robot_of(saved, None):
        trouble = robot.verdict.trouble if robot.verdict else None
        return {
            "class": robot.kind,
            "why": robot.reason,
            "trouble": trouble,
            "text": "",
        }
    typed = typed_text(saved)
    if unreadable := why_unreadable(saved, typed):
        return {"class": "person", "why": str(unreadable), "trouble": None, "text": ""}
    return {"class": "person", "why": "It shows no sign of a robot.", "trouble": None, "text": typed}
