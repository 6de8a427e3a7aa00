"""Where a webhook may go. Its URL comes from a player, and must not become a way into the server's own network."""

import ipaddress
import socket
from collections.abc import Set
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address
from typing import NoReturn
from urllib.parse import quote, urlsplit

from service.base.errors import Invalid
from service.base.hosts import is_private_host, plain_host

MAX_URL_LENGTH = 2000

Allowed = Set[tuple[str, int | None]]

_PORTS = {"http": 80, "https": 443}
_GLOBAL_IPV6 = ipaddress.ip_network("2000::/3")  # mapped, NAT64 and site-local addresses all lie outside it
_NOT_QUITE_GLOBAL = tuple(
    map(
        ipaddress.ip_network,
        (
            "168.63.129.16/32",  # on Azure, the host of the virtual machine
            "192.0.0.0/24",
            "192.88.99.0/24",
            "2001::/23",  # Teredo, among others
            "2002::/16",  # 6to4, which wraps any IPv4 address
            "3fff::/20",
        ),
    )
)


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if address.version == 6 and address not in _GLOBAL_IPV6:
        return False
    return address.is_global and not address.is_multicast and not any(address in each for each in _NOT_QUITE_GLOBAL)


@dataclass(frozen=True)
class WebhookUrl:
    is_secure: bool
    host: str
    port: int
    path: str  # with the query

    def is_among(self, allowed: Allowed) -> bool:
        return (self.host, None) in allowed or (self.host, self.port) in allowed


def parse_webhook_url(url: str) -> WebhookUrl:
    if len(url) > MAX_URL_LENGTH:
        _refuse(f"is longer than {MAX_URL_LENGTH:,} characters")
    if not url.isprintable() or " " in url or "\\" in url:
        _refuse("holds a space, a backslash or an invisible character")
    try:
        parts = urlsplit(url)
        if parts.scheme not in _PORTS:
            _refuse("must start with https:// or http://")
        host, port = plain_host(parts.hostname or ""), parts.port
    except ValueError:
        _refuse("has no valid host or port")
    if port == 0:
        _refuse("has no valid host or port")
    if parts.username is not None:
        _refuse("must hold no user name or password. The signature shows that a call is from Seapost")
    path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    return WebhookUrl(
        parts.scheme == "https", host, port or _PORTS[parts.scheme], quote(path, safe="%/:=&?+!$,;'@()*[]")
    )


def expect_open(target: WebhookUrl, allowed: Allowed) -> None:
    """Refuse a host that is plainly private. What a name resolves to is checked at each delivery."""
    if not target.is_among(allowed) and _is_plainly_private(target.host):
        detail = f"{target.host} is not a public address. The operator can allow it with SEAPOST_WEBHOOK_ALLOW."
        raise Invalid("private_webhook_url", detail)


def _is_plainly_private(host: str) -> bool:
    with suppress(ValueError):
        return not is_public(ipaddress.ip_address(host))
    with suppress(OSError):
        return not is_public(IPv4Address(socket.inet_aton(host)))  # `127.1` and `0x7f000001` are addresses too
    return is_private_host(host)


def _refuse(fault: str) -> NoReturn:
    raise Invalid("bad_webhook_url", f"The URL {fault}.")
