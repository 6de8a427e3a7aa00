"""Normalise host names, and recognise private ones."""

import ipaddress
import re
from contextlib import suppress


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
