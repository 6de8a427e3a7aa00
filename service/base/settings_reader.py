"""Parse settings, with errors that name the setting."""

import ipaddress
import math
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from service.base.hosts import plain_host

MOST_KEEP_DAYS = 36500

Network = ipaddress.IPv4Network | ipaddress.IPv6Network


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


class SettingsReader:
    """Reads settings one by one and collects what is wrong with them."""

    def __init__(self, environ: Mapping[str, str]) -> None:
        self.environ = environ
        self.problems: list[str] = []
        self.known: set[str] = set()  # the variables that it was asked for

    def text(self, name: str) -> str | None:
        self.known.add(f"SEAPOST_{name}")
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

    def count(self, name: str, default: int, most: int) -> int:
        text = self.text(name) or str(default)
        if text not in map(str, range(1, most + 1)):
            self.complain(name, f"must be a whole number from 1 to {most}, not {text!r}.")
            return default
        return int(text)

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
