"""Undoing base64, quoted-printable and the encoded words of headers, however they were damaged."""

import binascii
import re
import string
from itertools import groupby, takewhile

from service.base.charsets import decoded

MAX_PADDINGS = 1000

_BASE64_LINES = re.compile(rb"[A-Za-z0-9+/\r\n]*+")
_NOT_BASE64 = bytes(set(range(256)) - set(f"{string.ascii_letters}{string.digits}+/".encode()))
_ENCODED_WORD = re.compile(r"=\?([\w.:-]{1,40})(?:\*[\w-]{1,20})?\?([bq])\?([^?]*+)\?=(?:\s+(?==\?))?", re.I)


def unpacked(data: bytes, encoding: str) -> bytes:
    """A body without its Content-Transfer-Encoding."""
    if encoding == "base64":
        return _from_base64(data)
    return binascii.a2b_qp(data) if encoding == "quoted-printable" else data


def without_encoded_words(value: str) -> str:
    """A header's text (RFC 2047). Neighbouring words are decoded together, as a character may span both."""
    first, *rest = _ENCODED_WORD.split(value)
    pieces: list[tuple[str, bytes]] = [("utf-8", first.encode())]
    for charset, scheme, word, after in zip(rest[::4], rest[1::4], rest[2::4], rest[3::4], strict=True):
        data = _from_base64(word.encode()) if scheme in "bB" else binascii.a2b_qp(word.encode(), header=True)
        pieces.append((charset.lower(), data))
        if after:
            pieces.append(("utf-8", after.encode()))
    runs = groupby(pieces, key=lambda piece: piece[0])
    return "".join(decoded(b"".join(data for _, data in run), charset) for charset, run in runs)


def _from_base64(data: bytes) -> bytes:
    """After the padding there may be more base64, or something added on the way, such as a list's footer."""
    first, *others = data.split(b"=", MAX_PADDINGS)
    runs = [first, *takewhile(_BASE64_LINES.fullmatch, others)]
    return b"".join(_from_base64_digits(run.translate(None, _NOT_BASE64)) for run in runs)


def _from_base64_digits(digits: bytes) -> bytes:
    whole = digits[:-1] if len(digits) % 4 == 1 else digits
    return binascii.a2b_base64(whole + b"==")
