"""Find the client's address behind a proxy. Only a trusted proxy's headers count."""

import re
from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import request

from service.base.runtime import settings
from service.base.settings_reader import Network

_RELAYED = "seapost.relayed"
_SIGNS_OF_A_PROXY = ("HTTP_X_FORWARDED_", "HTTP_FORWARDED", "HTTP_X_REAL_IP", "HTTP_VIA")
_HOST = re.compile(r"([A-Za-z0-9.-]+|\[[0-9A-Fa-f:]+\])(:\d{1,5})?")
_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")


class BehindProxies:
    """Werkzeug's `ProxyFix` counts hops and believes any peer, and waitress trusts one address but no range."""

    def __init__(self, app: WSGIApplication, trusted: Sequence[Network]) -> None:
        self._app = app
        self._trusted = trusted

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        forwarded = {name: environ.pop(name) for name in list(environ) if name.startswith(_SIGNS_OF_A_PROXY)}
        environ[_RELAYED] = bool(forwarded)
        if forwarded and self._is_trusted(environ.get("REMOTE_ADDR", "")):
            self._believe(environ, forwarded)
        return self._app(environ, start_response)

    def _believe(self, environ: WSGIEnvironment, forwarded: dict[str, str]) -> None:
        # Each proxy adds its own peer on the right. Left of the first stranger, the client wrote what it liked.
        for hop in map(_address_in, reversed(forwarded.get("HTTP_X_FORWARDED_FOR", "").split(","))):
            if hop is None:
                break
            environ["REMOTE_ADDR"] = str(hop)
            if not self._is_trusted(str(hop)):
                break
        if (scheme := _last(forwarded.get("HTTP_X_FORWARDED_PROTO", "")).lower()) in ("http", "https"):
            environ["wsgi.url_scheme"] = scheme
        if _HOST.fullmatch(host := _last(forwarded.get("HTTP_X_FORWARDED_HOST", ""))):
            environ["HTTP_HOST"] = host

    def _is_trusted(self, peer: str) -> bool:
        address = _address_in(peer)
        return address is not None and any(address in network for network in self._trusted)


def _last(header: str) -> str:
    return header.rpartition(",")[2].strip()


def _address_in(text: str) -> IPv4Address | IPv6Address | None:
    with_port = _WITH_PORT.fullmatch(text.strip())
    try:
        address = ip_address(with_port[1] or with_port[2] if with_port else text.strip())
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def may_be_relayed() -> bool:
    """Then a peer on loopback says nothing about where the client is."""
    return bool(settings().trusted_proxies or request.environ.get(_RELAYED))
