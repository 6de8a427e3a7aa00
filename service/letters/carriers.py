"""Handing a mail over: to the mail server, or with none set, to the built-in mailbox."""

import smtplib
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Protocol
from urllib.parse import unquote, urlsplit

from service.base.database import db, transactional
from service.base.runtime import now, settings
from service.letters.envelope import Envelope
from service.letters.models import MailboxMail

TIMEOUT_SECONDS = 15

_DEFAULT_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}


class ServerDown(Exception):
    """No mail can go just now."""


class Rejected(Exception):
    """The server would not take this one mail."""

    def __init__(self, code: int, answer: bytes | str) -> None:
        super().__init__(f"{code} {answer.decode(errors='replace') if isinstance(answer, bytes) else answer}")
        self.is_final = code >= 500


class Carrier(Protocol):
    def send(self, envelope: Envelope) -> None: ...


class BuiltInMailbox:
    @transactional
    def send(self, envelope: Envelope) -> None:
        db.session.add(
            MailboxMail(recipient=envelope.recipient, subject=envelope.subject, raw=envelope.raw, created_at=now())
        )


class MailServer:
    def __init__(self, connection: smtplib.SMTP) -> None:
        self.connection = connection

    def send(self, envelope: Envelope) -> None:
        try:
            self.connection.sendmail(envelope.sender, [envelope.recipient], envelope.raw)
        except smtplib.SMTPRecipientsRefused as error:
            raise Rejected(*error.recipients[envelope.recipient]) from error
        except smtplib.SMTPDataError as error:
            raise Rejected(error.smtp_code, error.smtp_error) from error
        except OSError as error:  # a refused sender too: that is our fault, not this mail's
            raise ServerDown(_describe(error)) from error


@contextmanager
def open_carrier() -> Iterator[Carrier]:
    url = settings().smtp_url
    if url is None:
        yield BuiltInMailbox()
        return
    try:
        connection = connect_smtp(url)
    except OSError as error:
        raise ServerDown(_describe(error)) from error
    with closing(connection):
        yield MailServer(connection)
        with suppress(OSError):
            connection.quit()


def connect_smtp(url: str) -> smtplib.SMTP:
    """Connect and sign in. smtplib checks no certificate unless it is given a context."""
    parts = urlsplit(url)
    host, port = parts.hostname or "localhost", parts.port or _DEFAULT_PORTS[parts.scheme]
    connection: smtplib.SMTP
    if parts.scheme == "smtps":
        connection = smtplib.SMTP_SSL(
            host, port, settings().domain, timeout=TIMEOUT_SECONDS, context=ssl.create_default_context()
        )
    else:
        connection = smtplib.SMTP(host, port, settings().domain, timeout=TIMEOUT_SECONDS)
    try:
        if parts.scheme == "smtp+starttls":
            connection.starttls(context=ssl.create_default_context())
        if parts.username:
            connection.login(unquote(parts.username), unquote(parts.password or ""))
    except OSError:
        connection.close()
        raise
    return connection


def _describe(error: OSError) -> str:
    return f"{type(error).__name__}: {error}"
