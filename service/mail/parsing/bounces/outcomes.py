"""What a report says became of a mail, in the fields of RFC 3464 or in prose."""

import re

from service.mail.parsing.bounces import phrases
from service.mail.parsing.bounces.judge import DEAD_STATUSES, MAX_JUDGED_LENGTH, REPLY_CODE, Stage, Verdict, judge
from service.mail.parsing.bounces.reports import DeliveryReport

_ACTION = re.compile(r"^action: {0,9}([a-z]{1,20})", re.I | re.M)
_STATUS = re.compile(r"^status: {0,9}([245]\.\d{1,3}\.\d{1,3})", re.I | re.M | re.A)
_DIAGNOSTIC = re.compile(r"^diagnostic-code:(.*+(?:\n(?![\w-]{1,40}:).++){0,20})", re.I | re.M)
# A server's answer as a report quotes it, with the lines that it is folded over.
_ANSWER = re.compile(r"^.*?(?<![\w.-])(?:[45][025]\d[\s:-]|[45]\.[0-7]\.\d{1,3}(?!\w|\.\d)).*+(?:\n.++){0,8}", re.M)
_FIELD = re.compile(r"^(?:[\w-]{1,30}-(?:mta|recipient|date|id|until)|x-[\w-]{1,40}|action|status):.*", re.I | re.M)
_DELAY_SUBJECT = re.compile(r"^warning|(?:^|: |\(|mail |delivery )delay|verzöger|zpožděn")
_STILL_TRYING = re.compile(
    r"only a (?:warning|temporary)|warning (?:message )?only|not need to (?:re)?send|will (?:keep|continue) (?:to )?try"
    r"|will be retried|will retry"
)
_GOOD_NEWS = {"delivered", "deliverable", "relayed", "expanded"}

# How Postfix, Exim, qmail, sendmail, Yahoo, Gmail, IronPort and James show how far the mail had got.
_STAGES = {
    Stage.SENDER: re.compile(
        r"(?:reply to|after) (?:pipelined )?(?:mail from|helo|ehlo|initial connection)|refused to talk to me"
        r"|but (?:sender was rejected|my name was rejected|greeting failed)|>>> (?:mail from|helo|ehlo)|\[mail_from\]"
    ),
    Stage.RECIPIENT: re.compile(
        r"(?:reply to|after|>>>) (?:pipelined )?rcpt|does not like recipient|\[rcpt_to\]|:rcpt"
        r"|like our rcpt|no valid recipients|need rcpt|status: 5\.1\.[1236]"
    ),
    Stage.DATA: re.compile(
        r"(?:reply to|after) (?:pipelined )?(?:end of )?data|after i sent the message|failed on data|>>> data|\[body\]"
        r"|\(state 1[78]\)|status: 5\.2\.0|5\.3\.0 - other mail system problem|size \(in bytes\)"
    ),
}


def good_news_in(report: DeliveryReport) -> str | None:
    actions = _actions(report)
    return f"Action: {min(actions)}" if actions and actions <= _GOOD_NEWS else None


def tells_of_failure(report: DeliveryReport) -> bool:
    has_fields = bool(_actions(report) & {"failed", "delayed"})
    return has_fields or bool(phrases.NOT_DELIVERED.search(phrases.comparable(report.text[:MAX_JUDGED_LENGTH])))


def judge_report(report: DeliveryReport, subject: str) -> Verdict:
    actions, flat = _actions(report), " ".join(report.text.lower().split())
    is_delayed = "delayed" in actions or _DELAY_SUBJECT.search(subject) or _STILL_TRYING.search(flat)
    stage = next((stage for stage, sign in _STAGES.items() if sign.search(flat)), Stage.UNKNOWN)
    return judge(_accounts(report.text), is_final="failed" in actions or not is_delayed, stage=stage)


def _accounts(text: str) -> list[str]:
    """Where the far server's answer is given, nothing else shows an address dead: sendmail writes 5.1.1 for any 550."""
    diagnostic, statuses = " ".join(_DIAGNOSTIC.findall(text)), _STATUS.findall(text)
    if REPLY_CODE.search(diagnostic):
        return [diagnostic, *(status for status in statuses[:1] if status not in DEAD_STATUSES)]
    prose = _FIELD.sub("", text)
    return [diagnostic, " ".join(_ANSWER.findall(prose)), prose, " ".join(statuses)]


def _actions(report: DeliveryReport) -> set[str]:
    return {action.lower() for action in _ACTION.findall(report.text)}
