"""The ports that Seapost listens on."""

import errno
import os
import socket
from dataclasses import dataclass

import click

from service.base.hosts import is_loopback_host


@dataclass(frozen=True)
class Port:
    """A socket that is bound, but refuses callers until its server is ready."""

    bound: socket.socket

    @property
    def is_loopback(self) -> bool:
        return is_loopback_host(self.bound.getsockname()[0])

    @property
    def address(self) -> str:
        return address_of(*self.bound.getsockname()[:2])


def address_of(host: str, port: int) -> str:
    """As a URL writes it. A server that listens on every address is reached on loopback."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def take_port(host: str, port: int, flag: str) -> Port:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise click.ClickException(f"{host!r} is no address or name of this machine.") from None
    family, kind, protocol, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    bound = socket.socket(family, kind, protocol)
    if os.name == "posix":  # on Windows it would let two servers share a port
        bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        bound.bind(address)
    except OSError as error:
        bound.close()
        if error.errno == errno.EADDRINUSE:
            raise click.ClickException(f"Port {port} is in use. Stop what uses it, or give another {flag}.") from None
        raise click.ClickException(f"Seapost cannot listen on {host}, port {port}: {error.strerror}.") from None
    return Port(bound)
