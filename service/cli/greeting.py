"""What a server prints once it is ready."""

import logging
from collections.abc import Iterator, Sequence
from urllib.parse import urlsplit

import click

from service.accounts.first_admin import first_admin_link
from service.base.settings import Settings
from service.cli.listening import Port

log = logging.getLogger(__name__)


def greet(
    settings: Settings,
    parts: Sequence[str],
    web: Port | None,
    smtp: Port | None,
    mailbox_path: str | None,
    *,
    reaches_a_worker: bool,
) -> None:
    if settings.log_format == "json":  # then the output is collected, so it must hold no link that lets anyone in
        facts = {"parts": ",".join(parts), "web": web and web.address, "smtp": smtp and smtp.address}
        log.info("Seapost is running", extra={"facts": facts})
        if web and not settings.smtp_url:
            log.warning("No one can read the mail, since SEAPOST_SMTP_URL is not set and no mailbox link is printed.")
        return
    lines = [f"Seapost is running: {', '.join(parts)}. Ctrl-C stops it.", ""]
    lines += [f"  {label:<9} {fact}" for label, fact in _facts(settings, web, smtp)]
    if not reaches_a_worker:
        lines += ["", "SEAPOST_BROKER_URL is not set, so `seapost worker` finds work by its own sweep."]
    if web and (link := first_admin_link()):
        lines += ["", "To sign in to the site as its first administrator:", "", f"  {link}"]
    if web and mailbox_path:
        lines += ["", "To play, open your mailbox:", "", f"  http://{web.address}{mailbox_path}"]
    elif web and not settings.smtp_url:
        lines += ["", "No one can read the mail: beyond loopback the built-in mailbox is off. Set SEAPOST_SMTP_URL."]
    elif web:
        lines += ["", "To invite friends: seapost game new SCENARIO you@example.org friend@example.org"]
    click.echo("\n".join([*lines, ""]))


def _facts(settings: Settings, web: Port | None, smtp: Port | None) -> Iterator[tuple[str, str]]:
    if web:
        yield "Site", settings.url
        yield "REST API", f"{settings.url}/api/v1"
    if smtp:
        yield "Mail in", f"SMTP on {smtp.address}, for {settings.address}"
    if settings.imap_url:
        yield "Mail in", f"IMAP from {urlsplit(settings.imap_url).hostname}, for {settings.address}"
    yield "Mail out", f"through {urlsplit(settings.smtp_url).hostname}" if settings.smtp_url else "kept on this machine"
    yield "Home", str(settings.home)
