"""Mail addresses: finding one in a text, checking it, and telling our own."""

import re

from rules.language.words import without_invisibles
from rules.state.message import Message
from service.base.errors import Invalid
from service.base.runtime import settings

ADDRESS_IN_TEXT = r"[^\s<>()\[\],;:\"“”]{1,64}@[\w.-]*\w"

_ATOM = r"[a-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LABEL = r"[a-z0-9](?:[a-z0-9-]*[a-z0-9])?"
_PLAIN = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@{_LABEL}(?:\.{_LABEL})+")


def is_plain_address(address: str) -> bool:
    return len(address) <= 254 and bool(_PLAIN.fullmatch(address)) and "=?" not in address


def plain_address(typed: str) -> str:
    """The address in lower case, from `Bob@Example.org` or `Bob <bob@example.org>`."""
    address = typed.strip().rpartition("<")[2].removesuffix(">").strip().lower()
    if not is_plain_address(address):
        shown = without_invisibles(typed[:80])
        raise Invalid(
            "bad_address", Message("`{typed}` is not a mail address. Write it like bob@example.org.", typed=shown)
        )
    return address


def tagged_address(tag: str) -> str:
    local, _, domain = settings().address.partition("@")
    return f"{local}+{tag}@{domain}"


def tag_of(address: str) -> str | None:
    """What follows the + of one of our addresses; "" for the plain one; None for anyone else's."""
    local, _, domain = address.lower().rpartition("@")
    name, _, tag = local.partition("+")
    return tag if f"{name}@{domain}" == settings().address else None


def is_postmaster(address: str) -> bool:
    """RFC 5321 has every server take this name, with its domain or with none."""
    return address.lower() in ("postmaster", f"postmaster@{settings().domain}") and tag_of(address) is None
