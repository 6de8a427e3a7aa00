"""Handing a mail over: to the mail server, or with none set, to the built-in mailbox."""

import smtplib
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Protocol
from urllib.parse import unquote, urlsplit

from service.base.database import db, transactional
from service.base.hosts import is_loopback_host
from service.base.runtime import now, settings
from service.delivery.mailbox import MailboxMail
from service.mail.outgoing.mime import Envelope
from service.mail.outgoing.rejections import Rejected, ServerDown

TIMEOUT_SECONDS = 15

_DEFAULT_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}


class CutOff(ServerDown):
    """The connection broke over one mail, which may be the cause."""


class SenderRefused(ServerDown):
    """That is our fault, and not this mail's."""


class Transport(Protocol):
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
        self.takes_tagged_senders = True

    def send(self, envelope: Envelope) -> None:
        """Many providers send only from the account's own address, and say so at any step of the exchange."""
        plain = settings().address
        if self.takes_tagged_senders and envelope.sender != plain:
            try:
                self._send_from(envelope.sender, envelope)
                return
            except SenderRefused:
                pass
            except Rejected as error:
                if error.bounce or not error.is_final:
                    raise
        self._send_from(plain, envelope)
        self.takes_tagged_senders = False

    def _send_from(self, sender: str, envelope: Envelope) -> None:
        try:
            self.connection.sendmail(sender, [envelope.recipient], envelope.raw)
            return
        except smtplib.SMTPSenderRefused as error:
            raise SenderRefused(_describe(error)) from error
        except smtplib.SMTPRecipientsRefused as error:
            refusal = Rejected(*error.recipients[envelope.recipient], of_recipient=True)
        except smtplib.SMTPDataError as error:
            refusal = Rejected(error.smtp_code, error.smtp_error)
        except OSError as error:
            raise CutOff(_describe(error)) from error
        raise ServerDown(str(refusal)) if refusal.concerns_all_mail else refusal


@contextmanager
def open_transport() -> Iterator[Transport]:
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
        would_show_password = parts.scheme == "smtp" and parts.username and not is_loopback_host(host)
        if parts.scheme == "smtp+starttls" or would_show_password:
            connection.starttls(context=ssl.create_default_context())
        if parts.username:
            connection.login(unquote(parts.username), unquote(parts.password or ""))
    except UnicodeEncodeError:
        connection.close()
        raise smtplib.SMTPAuthenticationError(535, b"The user name and password must be ASCII.") from None
    except OSError:
        connection.close()
        raise
    return connection


def _describe(error: OSError) -> str:
    return f"{type(error).__name__}: {error}"
