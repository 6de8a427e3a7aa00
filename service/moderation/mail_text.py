"""Read a stored mail with the standard library's most forgiving parser, as it may be one that ours failed on."""

import html
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message as Email
from email.parser import BytesHeaderParser

from service.base.charsets import decoded


def subject_of(raw: bytes) -> str:
    return _subject(BytesHeaderParser().parsebytes(raw))


def words_of(raw: bytes) -> str:
    parts = _parts(raw)
    texts = (part for wanted in ("text/plain", "text/html") for part in parts if part.get_content_type() == wanted)
    return next(map(_text, texts), "")


def all_text_of(raw: bytes) -> str:
    """Every subject and every text in it, also of a mail that it returns or forwards."""
    parts = _parts(raw)
    return "\n".join(f"{_subject(part)}\n{html.unescape(_text(part))}" for part in parts)


def _parts(raw: bytes) -> list[Email]:
    try:
        return list(message_from_bytes(raw).walk())
    except RecursionError:  # parts within parts without end are shown as they came
        return [message_from_bytes(b"\n" + raw)]


def _text(part: Email) -> str:
    payload = part.get_payload(decode=True) if part.get_content_maintype() == "text" else None
    return decoded(payload, part.get_content_charset() or "") if isinstance(payload, bytes) else ""


def _subject(message: Email) -> str:
    header = message.get("Subject", "")
    try:
        pieces = decode_header(header)
    except HeaderParseError:
        return str(header)
    return "".join(piece if isinstance(piece, str) else decoded(piece, charset or "") for piece, charset in pieces)
