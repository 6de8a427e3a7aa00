"""`seapost setup`."""

import os
from urllib.parse import quote, urlsplit

import click

from service.base.saved_settings import save
from service.base.settings import SettingsError, home_in, load_settings
from service.cli.providers import Provider, obstacle_at, provider_of

WARNING = """\
Seapost needs a mailbox of its own, one that no player reads: its Sent folder shows every hand.
Make a new one for it, rather than using yours.
"""


@click.command()
def setup() -> None:
    """Connect Seapost to an ordinary mailbox, to play with real friends."""
    click.echo(WARNING)
    address = click.prompt("The mailbox's address", value_proc=_address)
    domain = address.rpartition("@")[2]
    if obstacle := obstacle_at(domain):
        raise click.ClickException(f"{obstacle} Use a mailbox elsewhere; players may still have any address.")
    provider = provider_of(domain)
    if provider:
        click.echo(f"That is {provider.name}. {provider.advice}".strip())
    password = click.prompt("Its app password", hide_input=True, value_proc=_password)
    if provider and provider.name == "Gmail":
        password = "".join(password.split())  # Google shows it in groups of four
    user = address
    if provider is None:
        provider = _ask_for_servers(domain)
        user = click.prompt("User name", default=address).strip()
    smtp_user, imap_user = (
        user.partition("@")[0] if way in provider.name_only_at else user for way in ("smtp", "imap")
    )

    values = {
        "address": address,
        "smtp_url": _signed_in(provider.smtp, smtp_user, password),
        "imap_url": _signed_in(provider.imap, imap_user, password) + "/INBOX",
        "plus_addressing": "on" if provider.takes_plus else "off",
    }
    _save(values)
    click.echo("Next, `seapost doctor` tries them out, and `seapost up` starts.")


def _save(values: dict[str, str]) -> None:
    home = home_in(os.environ)
    in_environment = {f"SEAPOST_{name.upper()}": value for name, value in values.items()}
    try:
        load_settings({"SEAPOST_HOME": str(home), **in_environment})
        click.echo(f"\nSaved in {save(home, values)}, which only you can read.")
    except (SettingsError, OSError) as error:
        raise click.ClickException(f"Nothing was saved. {error}") from None
    for name in in_environment:
        if os.environ.get(name, "").strip():
            click.echo(f"{name} is set in your environment, and overrides what was saved.")


def _address(typed: str) -> str:
    from service.base.addresses import plain_address
    from service.base.errors import Invalid

    try:
        address = plain_address(typed)
    except Invalid as error:
        raise click.BadParameter(error.message) from None
    if "+" in address:
        raise click.BadParameter("Give the address without a + part.")
    return address


def _password(typed: str) -> str:
    password = typed.replace("\N{NO-BREAK SPACE}", " ").strip()
    if not (password and password.isascii()):
        raise click.UsageError("It must be made of ASCII characters, as app passwords are.")
    return password


def _ask_for_servers(domain: str) -> Provider:
    click.echo("Your provider's help pages name its servers. Write each as host or host:port.")
    smtp = click.prompt("SMTP server", default=f"smtp.{domain}:587", value_proc=_smtp_url)
    imap = click.prompt("IMAP server", default=f"imap.{domain}:993", value_proc=_imap_url)
    takes_plus = click.confirm(f"Does mail to name+anything@{domain} arrive? If unsure, say no", default=False)
    return Provider(domain, smtp, imap, takes_plus)


def _smtp_url(typed: str) -> str:
    scheme, host, port = _server(typed, default_port=587)
    return f"{scheme or ('smtps' if port == 465 else 'smtp+starttls')}://{host}"


def _imap_url(typed: str) -> str:
    scheme, host, port = _server(typed, default_port=993)
    return f"{scheme or ('imaps' if port == 993 else 'imap+starttls')}://{host}"


def _server(typed: str, default_port: int) -> tuple[str, str, int]:
    """The scheme if one was typed, `host` or `host:port`, and the port."""
    text = "".join(typed.lower().split())
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        if parts.hostname and "@" not in parts.netloc:
            return parts.scheme, parts.netloc, parts.port or default_port
    except ValueError:
        pass
    raise click.BadParameter(f"Write it like mail.example.org:{default_port}.")


def _signed_in(url: str, user: str, password: str) -> str:
    return url.replace("://", f"://{quote(user, safe='')}:{quote(password, safe='')}@", 1)
