"""What `seapost doctor` tries. Each check says what it found, or raises a Failure that says what to fix."""

import smtplib
import socket
import ssl
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from datetime import timedelta
from email import policy
from email.message import EmailMessage
from email.utils import format_datetime
from functools import partial
from urllib.parse import urlsplit

from kombu.exceptions import OperationalError
from sqlalchemy import func, select

from service.base.addresses import tagged_address
from service.base.backlogs import Backlog, late_before
from service.base.database import db
from service.base.errors import Failure
from service.base.heartbeats import SWEEP, last_beat
from service.base.queues import look_afresh
from service.base.runtime import now, settings
from service.base.tokens import random_name
from service.delivery.inbox import IncomingMail, main_folder
from service.delivery.outbox import DeliveryStatus, OutgoingMail
from service.delivery.suppressions import Suppression
from service.mail.incoming.imap import Mailbox, Withheld, signed_in
from service.mail.outgoing.mime import Envelope, message_id_of
from service.mail.outgoing.rejections import Rejected, ServerDown
from service.mail.outgoing.signing import signed
from service.mail.outgoing.transports import connect_smtp, new_transport
from service.moderation.lists.health import queue_health
from service.opponents.backlogs import backlogs
from worker.tasks import create_celery, is_embedded

_SMTP_ADVICE: tuple[tuple[type[OSError], str], ...] = (
    (smtplib.SMTPAuthenticationError, "refused the sign-in. If that means the password: most want an app password"),
    (ssl.SSLCertVerificationError, "has a certificate that cannot be trusted. Use the host name that it is made for"),
    (ssl.SSLError, "does not speak TLS that way. Port 465 takes smtps://, and port 587 smtp+starttls://"),
    (smtplib.SMTPNotSupportedError, "offers no STARTTLS or no sign-in here. Try port 587, or smtps:// on port 465"),
    (socket.gaierror, "is not a known host. Check its spelling in SEAPOST_SMTP_URL"),
    (OSError, "does not answer. Check the host and port; 465 takes smtps://, and home networks often block 25"),
)


def setting_names() -> str:
    if settings().ignored:
        raise Failure("settings", " ".join(settings().ignored))
    return "Every name is known."


def database() -> str:
    waiting = db.session.scalar(select(func.count(OutgoingMail.id)).filter_by(status=DeliveryStatus.QUEUED))
    stopped = db.session.scalar(select(func.count(Suppression.stopped_at)))
    return f"{db.engine.dialect.name}, up to date. Mails waiting: {waiting}. Stopped addresses: {stopped}."


def broker() -> str:
    if is_embedded(settings()):
        return "Embedded, which is all that `seapost up` needs."
    try:
        with create_celery(settings()) as celery, celery.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
    except OperationalError as error:
        raise Failure("broker", f"Start Redis, or mend or unset SEAPOST_BROKER_URL. ({error})") from None
    return "Redis answers."


def smtp() -> str:
    url = settings().smtp_url
    if url is None:
        return "Not set, so mail lands in the built-in mailbox. For real mail, run `seapost setup`."
    parts = urlsplit(url)
    try:
        connect_smtp(url).close()
    except OSError as error:
        advice = next(advice for kind, advice in _SMTP_ADVICE if isinstance(error, kind))
        raise Failure("smtp", f"{parts.hostname} {advice}. ({error})") from None
    return f"{'Signed in at' if parts.username else 'Connected to'} {parts.hostname}."


def imap() -> str:
    if settings().imap_url is None:
        return "Not set, so replies must come to the SMTP receiver or a webhook."
    with signed_in() as mailbox:
        spam = f"Its spam folder is {mailbox.spam_folder}." if mailbox.spam_folder else "It has no spam folder."
        pace = "It announces new mail." if mailbox.can_idle else "It offers no IDLE, so it is asked every 20 seconds."
    return f"Signed in at {urlsplit(settings().imap_url).hostname!s}. {spam} {pace}"


def queues() -> dict[str, Callable[[], str]]:
    """With no worker running, work that merely waits is no fault."""
    look_afresh()
    seen_at = last_beat(SWEEP)
    is_running = seen_at is not None and seen_at >= late_before()
    found = [each if is_running or each.cause else replace(each, trouble=None) for each in backlogs()]
    worker = "Running." if is_running else "None is running. `seapost up` starts one."
    return {"Worker": lambda: worker} | {f"Queue {each.queue}": partial(_finding_of, each) for each in found}


def _finding_of(backlog: Backlog) -> str:
    part = queue_health(backlog)
    if not part.is_well:
        raise Failure("queue", part.remark)
    return part.remark


def round_trip(seconds: float) -> str:
    """Write to the address that replies go to, and watch for the mail where replies are read."""
    token = random_name(16)
    if not settings().imap_url:
        return _send_and_wait(token, _watch_inbox(token), seconds)
    with signed_in() as mailbox:
        return _send_and_wait(token, _watch_mailbox(mailbox, token), seconds)


def _send_and_wait(token: str, has_come: Callable[[], bool], seconds: float) -> str:
    to = tagged_address(f"doctor-{token}") if settings().plus_addressing else settings().address
    try:
        with closing(new_transport()) as transport:
            transport.send(_test_mail(to, token), earlier_tries=1)
    except (ServerDown, Rejected) as error:
        advice = f"The server would not take a mail to {to}. SEAPOST_ADDRESS must be the account's own address."
        raise Failure("round_trip", f"{advice}{_plus_advice()} ({error})") from None
    give_up_at = time.monotonic() + seconds
    while not has_come():
        if (left := give_up_at - time.monotonic()) <= 0:
            raise Failure(
                "round_trip", f"A mail to {to} was sent, but has not come in {seconds:g} s. {_where_to_look()}"
            )
        time.sleep(min(left, 2))
    return f"A mail to {to} went out and came back."


def _test_mail(to: str, token: str) -> Envelope:
    subject = f"A test by seapost doctor ({token})"
    message = EmailMessage(policy.SMTP)
    message["From"], message["To"], message["Subject"] = settings().address, to, subject
    message["Date"], message["Message-ID"] = format_datetime(now()), message_id_of(token)
    message["Auto-Submitted"] = "auto-generated"
    message.set_content("Mail goes out and comes back. You may delete this one.")
    return Envelope(settings().address, to, subject, signed(message.as_bytes()))


def _watch_mailbox(mailbox: Mailbox, token: str) -> Callable[[], bool]:
    since = (now() - timedelta(days=1)).date()

    def uids_in(folder: str, after: int) -> list[int]:
        mailbox.open(folder)
        return mailbox.uids_after(after, since)

    def is_the_test(uid: int) -> bool:
        with suppress(Withheld):
            return (glimpse := mailbox.glimpse(uid)) is not None and token.encode() in glimpse.headers
        return False

    last = {folder: max(uids_in(folder, 0), default=0) for folder in filter(None, [main_folder(), mailbox.spam_folder])}
    return lambda: any(is_the_test(uid) for folder, after in last.items() for uid in uids_in(folder, after))


def _watch_inbox(token: str) -> Callable[[], bool]:
    last = db.session.scalar(select(func.max(IncomingMail.id))) or 0

    def has_come() -> bool:
        db.session.rollback()
        mails = db.session.scalars(select(IncomingMail.raw).where(IncomingMail.id > last))
        return any(token.encode() in (raw or b"") for raw in mails)

    return has_come


def _where_to_look() -> str:
    if settings().imap_url:
        return f"Check that SEAPOST_IMAP_URL is that address's mailbox.{_plus_advice()}"
    return "Is `seapost up` running, and does the domain's mail reach its receiver or webhook?"


def _plus_advice() -> str:
    return " If the mailbox takes no + addresses, set SEAPOST_PLUS_ADDRESSING=off." * settings().plus_addressing
