"""The `SEAPOST_*` settings."""

import os
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from service.base.hosts import is_private_host
from service.base.languages import LANGUAGES
from service.base.saved_settings import SETTINGS_FILE, read_saved
from service.base.settings_reader import Network, SettingsReader
from service.base.unknown_settings import unknown_settings

MAX_REQUEST_BYTES = 1024 * 1024
MAX_MAIL_BYTES = 25 * 1024 * 1024

EMBEDDED_BROKER = "memory://"
DEFAULT_URL = "http://127.0.0.1:8000"
LAST_URL_FILE = "last-url"  # `seapost up` notes its address there, for commands that are run beside it


class SettingsError(Exception):
    """Settings with which Seapost cannot start. The message names each."""


@dataclass(frozen=True)
class Settings:
    home: Path
    secret_key: bytes = field(repr=False)
    database_url: str = field(repr=False)
    broker_url: str = field(repr=False)
    smtp_url: str | None = field(repr=False)
    smtp_connections: int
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
    language: str  # for people whose own is not known
    sweep_seconds: float
    delay_prompts: bool  # to people who are playing on the site or by the API
    min_turn_seconds: float
    rate_limits: bool
    webhook_allow: frozenset[tuple[str, int | None]]  # private hosts that webhooks may reach, on one port or on any
    trusted_proxies: tuple[Network, ...]
    metrics_token: str | None = field(repr=False)
    log_format: str
    log_level: str
    keep_days: float  # how long the bodies of mail are kept
    ignored: tuple[str, ...] = ()  # a sentence for each thing that was meant as a setting and is none

    @property
    def domain(self) -> str:
        return self.address.rpartition("@")[2]

    @property
    def mail_has_links(self) -> bool:
        """A link to a home server is of no use to someone who reads the mail elsewhere."""
        return not (self.smtp_url and is_private_host(urlsplit(self.url).hostname or ""))


def home_in(environ: Mapping[str, str]) -> Path:
    named = environ.get("SEAPOST_HOME", "").strip()
    return Path(named or platformdirs.user_data_path("seapost", appauthor=False)).expanduser().absolute()


def _saved_in(home: Path) -> dict[str, str]:
    try:
        return read_saved(home)
    except ValueError as error:
        is_escape = "Unescaped" in str(error) or "hex value" in str(error)
        hint = " Put a path with backslashes in single quotes." if is_escape else ""
        raise SettingsError(f"{home / SETTINGS_FILE} is not valid TOML: {error}.{hint}") from None


def load_settings(environ: Mapping[str, str] | None = None, default_url: str | None = None) -> Settings:
    """From the environment, and then from what `seapost setup` has saved."""
    environ = os.environ if environ is None else environ
    home = home_in(environ)
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        read = SettingsReader(_saved_in(home) | {name: value for name, value in environ.items() if value.strip()})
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
        smtp_connections=read.count("SMTP_CONNECTIONS", 4, most=16),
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
        language=read.choice("LANGUAGE", *LANGUAGES),
        sweep_seconds=read.seconds("SWEEP_SECONDS", 5),
        delay_prompts=read.switch("DELAY_PROMPTS", default=True),
        min_turn_seconds=read.seconds("MIN_TURN_SECONDS", 300),
        rate_limits=read.switch("RATE_LIMITS", default=True),
        webhook_allow=read.hosts("WEBHOOK_ALLOW"),
        trusted_proxies=read.networks("TRUSTED_PROXIES"),
        metrics_token=read.text("METRICS_TOKEN"),
        log_format=read.choice("LOG_FORMAT", "text", "json"),
        log_level=read.choice("LOG_LEVEL", "warning", "error", "info", "debug"),
        keep_days=read.days("KEEP_DAYS", 90),
        ignored=tuple(unknown_settings(home, environ, read.known)),  # last, when every setting has been asked for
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
