"""Reading a mail server's report on a mail of ours: what became of it, and which mail it was."""

import re
from dataclasses import dataclass

from service.base.charsets import decoded
from service.mail.parsing.message import MAX_REFERENCES, Mail, message_ids
from service.mail.parsing.parts import MimePart, one_line, tree_of

MAX_REPORT_BYTES = 64_000  # of each part
MAX_REPORT_PARTS = 8

_RETURNED_TYPES = ("message/rfc822", "message/global", "text/rfc822-headers", "message/global-headers")
_START_OF_COPY = re.compile(
    r"^(?:received|return-path|message-id|dkim-signature|mime-version|x-seapost-\w+):", re.I | re.M
)
_RETURNED_ID = re.compile(r"^[> \t]{0,9}(?:original-)?message-id:\s{0,20}(<[^<>]{1,250}>)", re.I | re.M)
_ACTION = re.compile(r"^action: {0,9}([a-z]{1,20})", re.I | re.M)
_STATUS = re.compile(r"^status: {0,9}([245]\.\d{1,3}\.\d{1,3})", re.I | re.M | re.A)
_CODE = re.compile(r"(?<![\w.])[45]\.[0-7]\.\d{1,3}(?!\w|\.\d)", re.A)  # but not a piece of an IP address
_NO_SUCH_USER = re.compile(
    r"\b55[0134]\b.{0,200}?(?:(?:user|recipient|mailbox|address) (?:unknown|not found|does not exist)"
    r"|(?:no such|unknown|invalid) (?:user|recipient|mailbox))",
    re.I,
)
_STILL_TRYING = re.compile(r"delay|warning", re.I)
_BAD_SENDER = ("5.1.7", "5.1.8")  # the only codes of their class that are about our address


@dataclass(frozen=True)
class DeliveryReport:
    types: frozenset[str]  # of all its parts
    text: str  # the server's own words and fields, without its copy of our mail
    returned_ids: tuple[str, ...]


def read_report(mail: Mail) -> DeliveryReport:
    parts = list(tree_of(mail.root).parts())
    readable = [part for part in parts if part.content_type.startswith(("text/", "message/"))][:MAX_REPORT_PARTS]
    texts = [(part, _opening(part)) for part in readable or parts[:1]]
    own_words = [_START_OF_COPY.split(text, 1)[0] for part, text in texts if part.content_type not in _RETURNED_TYPES]
    headers = [header for _, text in texts for header in _RETURNED_ID.findall(text)[:MAX_REFERENCES]]
    ids = [one for header in headers for one in message_ids(one_line(header))] + list(mail.references)
    types = frozenset(part.content_type for part in parts)
    return DeliveryReport(types, "\n".join(own_words), tuple(dict.fromkeys(ids))[:MAX_REFERENCES])


def classify_report(report: DeliveryReport, subject: str) -> tuple[str, str]:
    """The kind of robot that a delivery report is, and the reason. When in doubt, a bounce is soft."""
    actions = {action.lower() for action in _ACTION.findall(report.text)}
    if actions and actions <= {"delivered", "relayed", "expanded"}:
        return "receipt", f"Action: {min(actions)}"
    # Servers often put a vague 5.0.0 in the Status field, and the real code in the text.
    codes = [code for code in _STATUS.findall(report.text) + _CODE.findall(report.text) if not code.startswith("2")]
    code = next((code for code in codes if not code.endswith(".0.0")), "")
    if "failed" not in actions and ("delayed" in actions or _STILL_TRYING.match(subject.rpartition(": ")[2])):
        return "soft-bounce", f"delayed {code}".strip()
    if code == "5.2.1" or (code.startswith("5.1.") and code not in _BAD_SENDER):
        return "hard-bounce", code
    if not code and _NO_SUCH_USER.search(report.text):
        return "hard-bounce", "no such user"
    return "soft-bounce", code or next(iter(codes), "no status code")


def _opening(part: MimePart) -> str:
    end = min(part.end, part.start + MAX_REPORT_BYTES)
    return decoded(MimePart(part.raw, part.fields, part.start, end).body(), part.parameter("charset"))
