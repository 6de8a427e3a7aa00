"""Reading a mail server's report on a mail of ours: what became of it, and which mail it was."""

import re
from dataclasses import dataclass

from service.base.charsets import decoded
from service.mail.parsing.bounces.judge import Verdict, judge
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
_DIAGNOSTIC = re.compile(r"^diagnostic-code:(.*+(?:\n(?![\w-]{1,40}:).*\S.*+){0,20})", re.I | re.M)
# A server's answer as a report quotes it, with the lines that it is folded over.
_ANSWER = re.compile(r"^.*?(?<![\w.-])(?:[45][0-57]\d[ :-]|[45]\.[0-7]\.\d{1,3}(?!\w|\.\d)).*+(?:\n.*\S.*+){0,8}", re.M)
_FIELD = re.compile(r"^(?:[\w-]{1,30}-(?:mta|recipient|date|id|until)|x-[\w-]{1,40}|action|status):.*", re.I | re.M)
_STILL_TRYING = re.compile(r"delay|warning", re.I)
_GOOD_NEWS = {"delivered", "deliverable", "relayed", "expanded"}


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


def good_news_in(report: DeliveryReport) -> str | None:
    actions = {action.lower() for action in _ACTION.findall(report.text)}
    return f"Action: {min(actions)}" if actions and actions <= _GOOD_NEWS else None


def judge_report(report: DeliveryReport, subject: str) -> Verdict:
    """The `Status` field comes last, since the reporting server often makes it up from a bare 550."""
    actions = {action.lower() for action in _ACTION.findall(report.text)}
    is_delayed = "failed" not in actions and ("delayed" in actions or _STILL_TRYING.match(subject.rpartition(": ")[2]))
    prose = _FIELD.sub("", report.text)
    accounts = [_DIAGNOSTIC.findall(report.text), _ANSWER.findall(prose), [prose], _STATUS.findall(report.text)]
    return judge(map(" ".join, accounts), is_final=not is_delayed)


def _opening(part: MimePart) -> str:
    end = min(part.end, part.start + MAX_REPORT_BYTES)
    return decoded(MimePart(part.raw, part.fields, part.start, end).body(), part.parameter("charset"))
