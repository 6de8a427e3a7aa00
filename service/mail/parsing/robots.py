"""Recognising mail that no person wrote, which is never run and never answered (RFC 3834)."""

import re
import unicodedata
from dataclasses import dataclass

from service.mail.parsing import robot_signs as signs
from service.mail.parsing.bounces.judge import Verdict
from service.mail.parsing.bounces.outcomes import good_news_in, judge_report, tells_of_failure
from service.mail.parsing.bounces.reports import DeliveryReport, read_report
from service.mail.parsing.message import Mail
from service.mail.parsing.parts import tree_of


@dataclass(frozen=True)
class Robot:
    kind: str  # auto-reply, hard-bounce, soft-bounce, receipt, challenge, complaint or own-mail
    reason: str  # the sign, or the server's words, for a moderator
    returned_ids: tuple[str, ...]  # the Message-IDs of the mail that it returns or answers
    verdict: Verdict | None = None  # of a bounce


def robot_of(mail: Mail, envelope_sender: str | None) -> Robot | None:
    """The robot that wrote a mail, or None for a person. The null sender is "", and an unknown one is None."""
    senders = [mail.sender or (mail.header("From") or "").lower().strip("<>")]
    senders += [sender.strip("<> ").lower() for sender in (envelope_sender, mail.return_path) if sender is not None]
    subject = signs.TAGS.sub("", unicodedata.normalize("NFKC", mail.subject).casefold())
    if mail.header("X-Seapost-Kind") is not None and mail.root.content_type != "multipart/report":
        return Robot("own-mail", "X-Seapost-Kind", (mail.message_id,) if mail.message_id else ())
    report = read_report(mail)
    answer = _as_answer(mail, senders, subject) or _as_reaction(mail, report)
    found = _as_feedback(mail, report, subject)
    if not found and _is_delivery_report(mail, report, senders[0], subject, is_automatic=answer is not None):
        if news := good_news_in(report):
            return Robot("receipt", news, report.returned_ids)
        verdict = judge_report(report, subject)
        return Robot(verdict.kind, verdict.reason, report.returned_ids, verdict)
    found = found or answer
    return Robot(*found, report.returned_ids) if found else None


def _report_forms(mail: Mail, report: DeliveryReport) -> set[str]:
    names = [mail.root.parameter("report-type").lower(), *(kind.partition("/")[2] for kind in report.types)]
    return {name.removeprefix("global-") for name in names}


def _as_feedback(mail: Mail, report: DeliveryReport, subject: str) -> tuple[str, str] | None:
    """What the reader did with our mail: opened it, or marked it as junk."""
    forms = _report_forms(mail, report)
    if "feedback-report" in forms:
        if re.search(r"(?im)^feedback-type: {0,9}(not-spam|auth-failure)", report.text):
            return "receipt", "feedback-report, but not of abuse"
        return "complaint", "feedback-report"
    if "disposition-notification" in forms:
        return "receipt", "disposition-notification"
    if (
        report.copy
        and "delivery-status" not in forms
        and (signs.JUNK_SUBJECT.match(subject) or signs.JUNK_HEADER.search(report.copy))
    ):
        return "complaint", "a junk report"
    if mail.root.token("X-Apple-Unsubscribe") == "true":
        return "complaint", "X-Apple-Unsubscribe"
    if _automatic_sender([mail.sender]) and (notified := signs.NOTIFICATION.match(report.text)):
        return "complaint" if notified[1] == "Complaint" else "receipt", notified[0]
    return None


def _is_delivery_report(mail: Mail, report: DeliveryReport, sender: str, subject: str, *, is_automatic: bool) -> bool:
    if "delivery-status" in _report_forms(mail, report) or mail.header("X-Failed-Recipients") is not None:
        return True
    # Some servers send a vacation reply in the daemon's name, and that must not count against the address.
    if signs.AUTOMATIC_SUBJECT.match(subject):
        return False
    if (
        signs.DAEMON.match(sender)
        or signs.DAEMON_NAME.match(mail.sender_name.lower())
        or signs.BOUNCE_SUBJECT.match(subject)
    ):
        return True
    return (is_automatic or bool(report.copy and not mail.references)) and tells_of_failure(report)


def _as_reaction(mail: Mail, report: DeliveryReport) -> tuple[str, str] | None:
    """One press on an emoji, which its sender does not think of as a reply."""
    is_marked = any(part.token("content-disposition") == "reaction" for part in tree_of(mail.root).parts())  # RFC 9078
    if is_marked or "text/vnd.google.email-reaction+json" in report.types or signs.REACTION.match(report.text):
        return "auto-reply", "an emoji reaction"
    return None


def _as_answer(mail: Mail, senders: list[str], subject: str) -> tuple[str, str] | None:
    for name in signs.CHALLENGE_HEADERS:
        if mail.header(name) is not None:
            return "challenge", name
    if signs.RECEIPT_SUBJECT.match(subject):
        return "receipt", "the subject"
    sign = _automatic_header(mail) or _automatic_sender(senders)
    if not sign and signs.AUTOMATIC_SUBJECT.match(subject):
        sign = "the subject"
    if sign and re.search(r"verif|confirm your|challenge", subject) and not signs.AUTOMATIC_SUBJECT.match(subject):
        return "challenge", sign
    return ("auto-reply", sign) if sign else None


def _automatic_header(mail: Mail) -> str | None:
    if any(not re.match(r"no\b|$", value.lower()) for value in mail.root.headers("Auto-Submitted")):
        return "Auto-Submitted"
    for name in ("Precedence", "X-Precedence"):
        if mail.root.token(name) in signs.PRECEDENCES:
            return f"{name}: {mail.root.token(name)}"
    if mail.root.token("X-Apple-Action") == "vacation":
        return "X-Apple-Action: VACATION"
    if mail.root.content_type == "multipart/report":
        return "multipart/report"
    return next((name for name in signs.AUTOMATIC_HEADERS + signs.LIST_HEADERS if mail.header(name) is not None), None)


def _automatic_sender(senders: list[str]) -> str | None:
    """`senders` is the From address, and then the envelope's."""
    if "" in senders[1:]:
        return "the null sender"
    names = (
        signs.DAEMON.match(sender) or signs.NO_REPLY.match(sender) or signs.LIST_SERVER.match(sender)
        for sender in senders
    )
    return next((f"a sender called {name[1]}" for name in names if name), None)
