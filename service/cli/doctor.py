"""`seapost doctor`."""

import base64
from collections.abc import Callable
from urllib.parse import unquote, urlsplit

import click

from service.base.errors import Failure
from service.base.settings import Settings
from service.cli.app_context import open_seapost


@click.command()
@click.option("--wait", type=click.FloatRange(0), default=60, show_default=True, help="Seconds for the test mail.")
def doctor(wait: float) -> None:
    """Check the database, the broker and the mail, and say what to fix."""
    from service.base.runtime import settings
    from service.cli import checks

    with open_seapost():
        _report("Database", checks.database, settings())
        broker = _report("Broker", checks.broker, settings())
        mail = [_report("SMTP", checks.smtp, settings()), _report("IMAP", checks.imap, settings())]
        if all(mail) and settings().smtp_url:
            mail.append(_report("Round trip", lambda: checks.round_trip(wait), settings()))
    if not (broker and all(mail)):
        raise click.exceptions.Exit(1)
    click.echo("All is well.")


def _report(name: str, check: Callable[[], str], settings: Settings) -> bool:
    try:
        is_well, finding = True, check()
    except Failure as failure:
        is_well, finding = False, failure.message
    click.echo(f"{'ok' if is_well else 'FIX':<4} {name:<11} {_without_passwords(finding, settings)}")
    return is_well


def _without_passwords(text: str, settings: Settings) -> str:
    """A server's answer may repeat what it was sent."""
    for url in filter(None, (settings.smtp_url, settings.imap_url, settings.broker_url, settings.database_url)):
        parts = urlsplit(url)
        if parts.password:
            password = unquote(parts.password)
            as_sent = (f"\0{unquote(parts.username or '')}\0{password}", password)
            for form in (*(base64.b64encode(each.encode()).decode() for each in as_sent), parts.password, password):
                text = text.replace(form, "***")
    return text
