"""Check for settings that are unsafe or conflict. Those that may be intended only get a warning."""

import logging
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urlsplit

from service.base.hosts import is_loopback_host, is_private_host
from service.base.settings import Settings, SettingsError

SHORTEST_KEY = 32
FEWEST_DIFFERENT_CHARACTERS = 8
SHORTEST_TOKEN = 16

_FOR_TESTS = (".test", ".invalid", ".example", ".example.org", ".example.com", ".example.net")

log = logging.getLogger(__name__)


class Concern(NamedTuple):
    text: str
    is_grave: bool = False


def expect_safe(settings: Settings, *, beyond_loopback: bool) -> None:
    """Logs the warnings, and raises one `SettingsError` for all that is grave."""
    found = concerns(settings, beyond_loopback=beyond_loopback)
    for concern in found:
        if not concern.is_grave:
            log.warning(concern.text)
    if grave := [concern.text for concern in found if concern.is_grave]:
        raise SettingsError("\n".join(grave))


def concerns(settings: Settings, *, beyond_loopback: bool) -> list[Concern]:
    is_exposed = beyond_loopback or bool(settings.trusted_proxies) or settings.url.startswith("https:")
    return [*_of_the_key(settings), *_of_mail(settings), *(_of_the_web(settings) if is_exposed else ())]


def _host(url: str) -> str:
    return urlsplit(url).hostname or ""


def _is_public(url: str) -> bool:
    return not (is_private_host(_host(url)) or f".{_host(url)}".endswith(_FOR_TESTS))


def _of_the_key(settings: Settings) -> Iterator[Concern]:
    if len(settings.secret_key) < SHORTEST_KEY or len(set(settings.secret_key)) < FEWEST_DIFFERENT_CHARACTERS:
        yield Concern(
            "SEAPOST_SECRET_KEY (or the file secret-key in SEAPOST_HOME) is weak, and whoever guesses it plays every "
            f"seat. Give {SHORTEST_KEY} or more random characters, as from `openssl rand -hex 32`.",
            is_grave=True,
        )


def _of_mail(settings: Settings) -> Iterator[Concern]:
    smtp, imap = settings.smtp_url, settings.imap_url
    if imap and not smtp and not is_loopback_host(_host(imap)):
        text = "SEAPOST_IMAP_URL is set but SEAPOST_SMTP_URL is not, so replies would be read and never answered."
        yield Concern(text, is_grave=_is_public(imap))
    if smtp and not is_loopback_host(_host(smtp)) and is_loopback_host(settings.domain):
        text = f"SEAPOST_ADDRESS is {settings.address}, which no reply to mail through SEAPOST_SMTP_URL can reach."
        yield Concern(f"{text} Give an address of yours.", is_grave=_is_public(smtp))
    if settings.dkim_key and not smtp:
        yield Concern("SEAPOST_DKIM_KEY_FILE is set but SEAPOST_SMTP_URL is not, so no mail leaves this machine.")
    for name, url in (("SMTP", smtp), ("IMAP", imap)):
        if url and urlsplit(url).scheme == name.lower() and urlsplit(url).password and _is_public(url):
            yield Concern(f"SEAPOST_{name}_URL sends its password unencrypted. Start it with {name.lower()}s://.")


def _of_the_web(settings: Settings) -> Iterator[Concern]:
    if settings.url.startswith("http:") and not is_private_host(_host(settings.url)):
        text = "SEAPOST_URL is public but not https://, so tokens and sign-in links would travel unencrypted."
        yield Concern(f"{text} Put a proxy with HTTPS in front.", is_grave=_is_public(settings.url))
    if any(network.prefixlen == 0 for network in settings.trusted_proxies):
        text = "SEAPOST_TRUSTED_PROXIES trusts everyone, so any client could choose its address. Name your proxy."
        yield Concern(text, is_grave=True)
    if settings.trusted_proxies and is_loopback_host(_host(settings.url)):
        yield Concern("SEAPOST_TRUSTED_PROXIES is set but SEAPOST_URL is loopback, so links do not lead to the proxy.")
    if settings.url.startswith("https:") and not settings.trusted_proxies:
        yield Concern("SEAPOST_URL is https:// but SEAPOST_TRUSTED_PROXIES is empty, so all clients share one address.")
    for name, token in (("INBOUND_SECRET", settings.inbound_secret), ("METRICS_TOKEN", settings.metrics_token)):
        if token and len(token) < SHORTEST_TOKEN:
            yield Concern(f"SEAPOST_{name} can be guessed. Give {SHORTEST_TOKEN} or more random characters.")
    if not settings.rate_limits:
        yield Concern("SEAPOST_RATE_LIMITS is off while others can reach this server. That is for load tests.")
