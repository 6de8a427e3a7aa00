"""The `SEAPOST_*` settings."""

import ipaddress
import math
import os
import re
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from service.base.saved_settings import SETTINGS_FILE, read_saved

MAX_REQUEST_BYTES = 1024 * 1024
MAX_MAIL_BYTES = 25 * 1024 * 1024

EMBEDDED_BROKER = "memory://"
DEFAULT_URL = "http://127.0.0.1:8000"
LAST_URL_FILE = "last-url"  # `seapost up` notes its address there, for commands that are run beside it
MOST_KEEP_DAYS = 36500

Network = ipaddress.IPv4Network | ipaddress.IPv6Network


class SettingsError(Exception):
    """Settings with which Seapost cannot start. The message names each."""


@dataclass(frozen=True)
class Settings:
    home: Path
    secret_key: bytes = field(repr=False)
    database_url: str = field(repr=False)
    broker_url: str = field(repr=False)
    smtp_url: str | None = field(repr=False)
    imap_url: str | None = field(repr=False)
    inbound_secret: str | None = field(repr=False)
    mailgun_signing_key: str | None = field(repr=False)
    postmark_credentials: str | None = field(repr=False)  # `user:password`
    dkim_selector: str | None
    dkim_key: bytes | None = field(repr=False)
    plus_addressing: bool  # off where the mailbox does not take `play+KEY@…`
    open_signup: bool  # whether a stranger may start a game
    address: str
    url: str
    sweep_seconds: float
    min_turn_seconds: float
    rate_limits: bool
    webhook_allow: frozenset[tuple[str, int | None]]  # private hosts that webhooks may reach, on one port or on any
    trusted_proxies: tuple[Network, ...]
    metrics_token: str | None = field(repr=False)
    log_format: str
    log_level: str
    keep_days: float  # how long the bodies of mail are kept

    @property
    def domain(self) -> str:
        return self.address.rpartition("@")[2]

    @property
    def mail_has_links(self) -> bool:
        """A link to a home server is of no use to someone who reads the mail elsewhere."""
        return not (self.smtp_url and is_private_host(urlsplit(self.url).hostname or ""))


def is_loopback_host(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def is_private_host(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".localhost", ".local", ".lan", ".internal", ".home.arpa"))


def plain_host(host: str) -> str:
    """One spelling for each name or address. Raises ValueError if it is neither."""
    with suppress(ValueError):
        return str(ipaddress.ip_address(host))
    name = host.encode("idna").decode().lower().removesuffix(".")
    if not re.fullmatch(r"[\w-]+(\.[\w-]+)*", name):
        raise ValueError(f"{host!r} is no host")
    return name


def _without_list_brackets(text: str) -> str:
    """As `settings.toml` gives a list. The brackets of `[::1]` stay."""
    return text[1:-1] if re.fullmatch(r"\[\s*(['\"].*)?\]", text) else text


def _host_and_port(entry: str) -> tuple[str, int | None]:
    with suppress(ValueError):
        return plain_host(entry), None
    parts = urlsplit(entry if "://" in entry else f"//{entry}")
    if parts.path.strip("/"):
        raise ValueError("a range or a path")
    return plain_host(parts.hostname or ""), parts.port


class _Reader:
    """Reads settings one by one and collects what is wrong with them."""

    def __init__(self, environ: Mapping[str, str]) -> None:
        self.environ = environ
        self.problems: list[str] = []

    def text(self, name: str) -> str | None:
        return self.environ.get(f"SEAPOST_{name}", "").strip() or None

    def complain(self, name: str, problem: str) -> None:
        self.problems.append(f"SEAPOST_{name} {problem}")

    def url(self, name: str, *schemes: str) -> str | None:
        url = self.text(name)
        if url is None:
            return None
        try:
            parts = urlsplit(url)
            parts.port  # noqa: B018 (raises if it is no number)
        except ValueError:
            self.complain(name, "is not a valid URL. Write special characters of a password as %XX.")
            return None
        if parts.scheme not in schemes:
            self.complain(name, f"must start with {' or '.join(f'{scheme}://' for scheme in schemes)}.")
        return url

    def seconds(self, name: str, default: float) -> float:
        try:
            seconds = float(self.text(name) or default)
        except ValueError:
            seconds = 0
        if not 0 < seconds < math.inf:
            self.complain(name, f"must be a number of seconds above 0, not {self.text(name)!r}.")
        return seconds

    def switch(self, name: str, default: bool) -> bool:
        word = (self.text(name) or ("on" if default else "off")).lower()
        if word not in ("on", "off"):
            self.complain(name, f"must be on or off, not {word!r}.")
        return word == "on"

    def days(self, name: str, default: float) -> float:
        try:
            days = float(self.text(name) or default)
        except ValueError:
            days = 0
        if not 1 <= days <= MOST_KEEP_DAYS:
            self.complain(name, f"must be a number of days from 1 to {MOST_KEEP_DAYS}, not {self.text(name)!r}.")
        return days

    def choice(self, name: str, *words: str) -> str:
        """The first word is the default."""
        word = (self.text(name) or words[0]).lower()
        if word not in words:
            self.complain(name, f"must be {' or '.join(words)}, not {word!r}.")
        return word

    def entries(self, name: str) -> list[str]:
        return re.findall(r"[^\s,;'\"]+", _without_list_brackets(self.text(name) or ""))

    def networks(self, name: str) -> tuple[Network, ...]:
        networks: list[Network] = []
        for entry in self.entries(name):
            ranges = ["127.0.0.1", "::1"] if entry.lower() == "localhost" else [entry.strip("[]")]
            try:
                networks += [ipaddress.ip_network(each, strict=False) for each in ranges]
            except ValueError:
                self.complain(name, f"must list addresses or ranges, as in 127.0.0.1, 10.0.0.0/8, not {entry!r}.")
        return tuple(networks)

    def hosts(self, name: str) -> frozenset[tuple[str, int | None]]:
        hosts = set()
        for entry in self.entries(name):
            try:
                hosts.add(_host_and_port(entry))
            except ValueError:
                self.complain(name, f"must list hosts, as in 127.0.0.1, bots.lan:9000. {entry!r} is not one.")
        return frozenset(hosts)

    def dkim_key(self) -> bytes | None:
        selector, path = self.text("DKIM_SELECTOR"), self.text("DKIM_KEY_FILE")
        if not (selector or path):
            return None
        if not re.fullmatch(r"[A-Za-z0-9_.-]+", selector or ""):
            self.complain("DKIM_SELECTOR", "must be the name before ._domainkey in your DNS record, such as seapost.")
        if path is None:
            self.complain("DKIM_KEY_FILE", "must be set beside SEAPOST_DKIM_SELECTOR.")
            return None
        from dkim.crypto import UnparsableKeyError, parse_pem_private_key

        try:
            key = Path(path).expanduser().read_bytes().replace(b"\r\n", b"\n")
            parse_pem_private_key(key)
        except OSError as error:
            self.complain("DKIM_KEY_FILE", f"({path}) cannot be read: {error.strerror}.")
        except (UnparsableKeyError, ValueError, AssertionError):
            self.complain("DKIM_KEY_FILE", f"({path}) must hold a private RSA key as PEM, with no passphrase.")
        else:
            return key
        return None

    def address(self, name: str, default: str) -> str:
        address = (self.text(name) or default).lower()
        local, _, domain = address.partition("@")
        if not (local and domain and address.isascii()) or set("+@ <>") & set(local + domain) or len(local) > 36:
            self.complain(
                name, "must be a plain address like play@example.org, with at most 36 characters before the @."
            )
        return address


def home_in(environ: Mapping[str, str]) -> Path:
    named = environ.get("SEAPOST_HOME", "").strip()
    return Path(named or platformdirs.user_data_path("seapost", appauthor=False)).expanduser().absolute()


def _saved_in(home: Path) -> dict[str, str]:
    try:
        return read_saved(home)
    except ValueError as error:
        raise SettingsError(f"{home / SETTINGS_FILE} is not valid TOML: {error}.") from None


def load_settings(environ: Mapping[str, str] | None = None, default_url: str | None = None) -> Settings:
    """From the environment, and then from what `seapost setup` has saved."""
    environ = os.environ if environ is None else environ
    home = home_in(environ)
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        read = _Reader(_saved_in(home) | {name: value for name, value in environ.items() if value.strip()})
        secret_key = (read.text("SECRET_KEY") or _stored_secret_key(home)).encode()
    except OSError as error:
        raise SettingsError(f"SEAPOST_HOME ({home}) cannot be used: {error.strerror}.") from None
    last_url = home / LAST_URL_FILE
    default_url = default_url or (last_url.read_text() if last_url.exists() else DEFAULT_URL)
    settings = Settings(
        home=home,
        secret_key=secret_key,
        database_url=read.url("DATABASE_URL", "sqlite", "postgresql", "postgresql+psycopg")
        or f"sqlite:///{home / 'seapost.db'}",
        broker_url=read.url("BROKER_URL", "redis", "rediss", "memory") or EMBEDDED_BROKER,
        smtp_url=read.url("SMTP_URL", "smtp", "smtp+starttls", "smtps"),
        imap_url=read.url("IMAP_URL", "imaps", "imap+starttls", "imap"),
        inbound_secret=read.text("INBOUND_SECRET"),
        mailgun_signing_key=read.text("MAILGUN_SIGNING_KEY"),
        postmark_credentials=read.text("POSTMARK_CREDENTIALS"),
        dkim_selector=read.text("DKIM_SELECTOR"),
        dkim_key=read.dkim_key(),
        plus_addressing=read.switch("PLUS_ADDRESSING", default=True),
        open_signup=read.switch("OPEN_SIGNUP", default=False),
        address=read.address("ADDRESS", "play@seapost.localhost"),
        url=(read.url("URL", "http", "https") or default_url).rstrip("/"),
        sweep_seconds=read.seconds("SWEEP_SECONDS", 5),
        min_turn_seconds=read.seconds("MIN_TURN_SECONDS", 300),
        rate_limits=read.switch("RATE_LIMITS", default=True),
        webhook_allow=read.hosts("WEBHOOK_ALLOW"),
        trusted_proxies=read.networks("TRUSTED_PROXIES"),
        metrics_token=read.text("METRICS_TOKEN"),
        log_format=read.choice("LOG_FORMAT", "text", "json"),
        log_level=read.choice("LOG_LEVEL", "warning", "error", "info", "debug"),
        keep_days=read.days("KEEP_DAYS", 90),
    )
    if read.problems:
        raise SettingsError("\n".join(read.problems))
    return settings


def _stored_secret_key(home: Path) -> str:
    path = home / "secret-key"
    if not path.exists():
        # Linked into place once it is whole, so that processes that start together all get the same key.
        draft = home / f"secret-key.{secrets.token_hex(8)}"
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_hex(32))
        try:
            path.hardlink_to(draft)
        except FileExistsError:
            pass
        finally:
            draft.unlink()
    return path.read_text().strip()
