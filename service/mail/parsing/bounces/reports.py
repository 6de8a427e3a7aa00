"""Reading a mail server's report on a mail of ours: its own words, and which mail it was."""

import re
from dataclasses import dataclass

from service.base.charsets import decoded
from service.mail.marker import MARKERS
from service.mail.parsing.html_lines import html_lines
from service.mail.parsing.message import MAX_REFERENCES, Mail, message_ids
from service.mail.parsing.parts import MimePart, one_line, tree_of

MAX_REPORT_BYTES = 64_000  # of each part
MAX_REPORT_PARTS = 8

_RETURNED_TYPES = ("message/rfc822", "message/global", "text/rfc822-headers", "message/global-headers")
_START_OF_COPY = re.compile(
    r"^[> \t]{0,9}(?:received|return-path|message-id|dkim-signature|mime-version|x-seapost-\w+):"
    rf"|{'|'.join(map(re.escape, MARKERS))}",
    re.I | re.M,
)
# Players choose the names in these, so no word there is the server's.
_ECHOED_HEADER = re.compile(
    r"^[> \t]{0,12}(?:subject|sender|betreff|předmět|objet|asunto|to|an|komu|from|von|od) ?:.*+(?:\n[ \t]\S.*+)?",
    re.I | re.M,
)
_RETURNED_ID = re.compile(
    r"""(?:^[> \t]{0,9}(?:original-)?message-id:|"message-id", ?"value": ?")\s{0,20}(<[^<>]{1,250}>)""", re.I | re.M
)
_JSON_FIELD = re.compile(r'"(notificationType|action|status|diagnosticCode)" ?: ?"([^"]{0,1000})')
_FIELD_NAMES = {"notificationType": "Notification-Type", "diagnosticCode": "Diagnostic-Code"}


@dataclass(frozen=True)
class DeliveryReport:
    types: frozenset[str]  # of all its parts
    text: str  # the server's own words and fields, without its copy of our mail
    copy: str  # the opening of a mail that is attached
    returned_ids: tuple[str, ...]


def read_report(mail: Mail) -> DeliveryReport:
    parts = list(tree_of(mail.root).parts())
    types = frozenset(part.content_type for part in parts)
    readable = [part for part in parts if part.content_type.startswith(("text/", "message/"))][:MAX_REPORT_PARTS]
    texts = [(part.content_type, _opening(part)) for part in readable or parts[:1]]
    # The HTML beside a text part adds only advice, which names every cause there is.
    passed_over = (*_RETURNED_TYPES, "text/html") if "text/plain" in types else _RETURNED_TYPES
    own_words = "\n".join(_own_words(text) for kind, text in texts if kind not in passed_over)
    copy = next((text for kind, text in texts if kind in _RETURNED_TYPES), "")
    headers = [header for _, text in texts for header in _RETURNED_ID.findall(text)[:MAX_REFERENCES]]
    ids = [one for header in headers for one in message_ids(one_line(header))] + list(mail.references)
    return DeliveryReport(types, own_words[:MAX_REPORT_BYTES], copy, tuple(dict.fromkeys(ids))[:MAX_REFERENCES])


def _opening(part: MimePart) -> str:
    end = min(part.end, part.start + MAX_REPORT_BYTES)
    data = MimePart(part.raw, part.fields, part.start, end).body()
    # A report's fields can name no charset, so Japanese servers switch to theirs unannounced.
    text = decoded(data, "iso-2022-jp" if b"\x1b$B" in data else part.parameter("charset"))
    if part.content_type == "text/html":
        return "\n".join(line.text for line in html_lines(text))
    text = text.replace("\r\n", "\n")
    # JSON may be nested in a string, and sendmail breaks its long lines with `!`.
    return text.replace("!\n ", "").replace("\\", "") if text.startswith("{") else text


def _own_words(text: str) -> str:
    if text.startswith("{"):  # Amazon SES mails a report's fields as JSON
        return "\n".join(f"{_FIELD_NAMES.get(name, name)}: {value}" for name, value in _JSON_FIELD.findall(text))
    return _ECHOED_HEADER.sub("", _START_OF_COPY.split(text, 1)[0])
