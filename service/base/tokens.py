"""Unguessable names, and the digests under which secrets are stored."""

import base64
import hashlib
import hmac
import secrets

from service.base.runtime import settings


def _base32(data: bytes) -> str:
    return base64.b32encode(data).decode().rstrip("=").lower()


def random_name(characters: int) -> str:
    return _base32(secrets.token_bytes(characters))[:characters]


def derived_name(purpose: str, *parts: object, characters: int = 26) -> str:
    """The same unguessable name each time, so that it need not be stored. 26 characters are 130 bits."""
    message = "\n".join(map(str, (purpose, *parts))).encode()
    return _base32(hmac.digest(settings().secret_key, message, "sha256"))[:characters]


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
