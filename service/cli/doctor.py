"""`seapost doctor`."""

from collections.abc import Callable

import click

from service.base.errors import Failure
from service.base.redaction import without_passwords
from service.base.settings import Settings
from service.cli.app_context import open_seapost


@click.command()
@click.option("--wait", type=click.FloatRange(0), default=60, show_default=True, help="Seconds for the test mail.")
def doctor(wait: float) -> None:
    """Check the database, the broker, the mail and the queues, and say what to fix."""
    from service.base.runtime import settings
    from service.cli import checks

    with open_seapost():
        named = _report("Settings", checks.setting_names, settings())
        _report("Database", checks.database, settings())
        broker = _report("Broker", checks.broker, settings())
        mail = [_report("SMTP", checks.smtp, settings()), _report("IMAP", checks.imap, settings())]
        if all(mail) and settings().smtp_url:
            mail.append(_report("Round trip", lambda: checks.round_trip(wait), settings()))
        queues = [_report(name, check, settings()) for name, check in checks.queues().items()]
    if not (named and broker and all(mail) and all(queues)):
        raise click.exceptions.Exit(1)
    click.echo("All is well.")


def _report(name: str, check: Callable[[], str], settings: Settings) -> bool:
    try:
        is_well, finding = True, check()
    except Failure as failure:
        is_well, finding = False, failure.message
    finding = without_passwords(
        finding, settings.smtp_url, settings.imap_url, settings.broker_url, settings.database_url
    )
    click.echo(f"{'ok' if is_well else 'FIX':<4} {name:<14} {finding}")
    return is_well
