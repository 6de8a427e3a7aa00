"""A mail as the rest of the service sees it."""

import re
from dataclasses import dataclass, field
from email.utils import parsedate_tz

from service.mail.parsing.addresses import MAX_ADDRESS_LENGTH, Mailbox, mailboxes
from service.mail.parsing.parts import MAX_HEADER_BYTES, MimePart, one_line, read_part
from service.mail.parsing.transfer import without_encoded_words

MAX_NAME_LENGTH = 100
MAX_SUBJECT_LENGTH = 300
MAX_HEADER_LENGTH = 2000
MAX_RECIPIENTS = 100
MAX_REFERENCES = 50

_RECIPIENT_HEADERS = ("delivered-to", "x-original-to", "envelope-to", "to", "cc")
_MESSAGE_ID = re.compile(r"<[!-;=?-~ ]{1,250}>")
_BARE_MESSAGE_ID = re.compile(r"[!-;=?-~]{1,250}")
_FORWARD = re.compile(
    r"(\[[^\]]*\] ?|\[)?(fwd?|wg|tr|rv|enc|i|vb|vl|pd|doorst|[iİ]lt|továbbítás|пересл|πρθ|转发|轉寄|転送|전달) ?[:：]",
    re.I,
)


@dataclass(frozen=True)
class Mail:
    """Every string is bounded, on one line and safe to store. Addresses are in lower case."""

    sender: str  # "" if From names no address, or several
    sender_name: str
    return_path: str | None  # "" for the null sender
    recipients: tuple[str, ...]
    message_id: str | None
    references: tuple[str, ...]  # the mail that it answers comes first
    subject: str
    utc_offset_minutes: int | None
    is_forward: bool
    root: MimePart = field(repr=False, compare=False)

    def header(self, name: str) -> str | None:
        """The first header of that name, decoded."""
        return _readable(self.root.header(name), MAX_HEADER_LENGTH) if name.lower() in self.root.fields else None


def parse_mail(raw: bytes) -> Mail:
    """Reads the headers of any bytes at all, and leaves the body for those who need it."""
    raw = raw.removeprefix(b"\xef\xbb\xbf")
    if raw.find(b"\n", 0, MAX_HEADER_BYTES) < 0:
        raw = raw.replace(b"\r", b"\n")
    root = read_part(raw, 0, len(raw))
    sender = _sender(root)
    subject = _readable(root.header("subject"), MAX_SUBJECT_LENGTH)
    references = message_ids(root.header("in-reply-to")) + message_ids(root.end_of_header("references"))[::-1]
    return Mail(
        sender=sender.address,
        sender_name=_readable(sender.name, MAX_NAME_LENGTH),
        return_path=_return_path(root),
        recipients=_recipients(root),
        message_id=next(iter(message_ids(root.header("message-id"))), None),
        references=tuple(dict.fromkeys(references))[:MAX_REFERENCES],
        subject=subject,
        utc_offset_minutes=_utc_offset_minutes(root.header("date")),
        is_forward=bool(_FORWARD.match(subject)) or "x-forwarded-message-id" in root.fields,
        root=root,
    )


def message_ids(header: str) -> list[str]:
    """The ids in a header, in angle brackets. Some programs fold a line inside an id, or encode it, or drop those."""
    header = without_encoded_words(header)
    if _BARE_MESSAGE_ID.fullmatch(header):
        return [f"<{header}>"]
    found = (one.replace(" ", "") for one in _MESSAGE_ID.findall(header))
    return [one for one in found if one != "<>"]


def _readable(value: str, length: int) -> str:
    return one_line(without_encoded_words(value))[:length]


def _sender(root: MimePart) -> Mailbox:
    found = [mailbox for header in root.headers("from") for mailbox in mailboxes(header)]
    return found[0] if len({mailbox.address for mailbox in found}) == 1 else Mailbox("", "")


def _return_path(root: MimePart) -> str | None:
    if "return-path" not in root.fields:
        return None
    header = root.header("return-path")
    found = mailboxes(header)
    return found[0].address if found else header.strip("<> ").lower()[:MAX_ADDRESS_LENGTH]


def _recipients(root: MimePart) -> tuple[str, ...]:
    headers = (header for name in _RECIPIENT_HEADERS for header in root.headers(name))
    addresses = (mailbox.address for header in headers for mailbox in mailboxes(header))
    return tuple(dict.fromkeys(addresses))[:MAX_RECIPIENTS]


def _utc_offset_minutes(date: str) -> int | None:
    """`-0000` and a missing zone both mean that the sender's zone is unknown (RFC 5322)."""
    if "-0000" in date or not re.search(r":\d\d ?([+-]\d\d:?\d\d|UTC?|GMT|[ECMP][SD]T)\b", date):
        return None
    try:
        parsed = parsedate_tz(re.sub(r"([+-]\d\d):", r"\1", date[:100]))
    except (ValueError, IndexError):
        return None
    seconds = parsed[9] if parsed else None
    return seconds // 60 if seconds is not None and abs(seconds) <= 14 * 3600 else None
