"""Handing a mail over: to the mail server, or with none set, to the built-in mailbox."""

import smtplib
import ssl
from contextlib import suppress
from typing import Protocol
from urllib.parse import unquote, urlsplit

from service.base.database import db, transactional
from service.base.hosts import is_loopback_host
from service.base.redaction import without_passwords
from service.base.runtime import now, settings
from service.delivery.mailbox import MailboxMail
from service.mail.outgoing.mime import Envelope
from service.mail.outgoing.rejections import Rejected, ServerDown

TIMEOUT_SECONDS = 15
QUIT_SECONDS = 2
RECIPIENT_SECONDS = (3, 30, 300)  # by try: the first soon frees its connection, and the last waits as RFC 5321 asks
FINAL_DOT_SECONDS = 600  # RFC 5321: the server may have the mail by then, so giving up early sends it twice

OK, WILL_FORWARD, CLOSING, TOO_LARGE = 250, 251, 421, 552

_IN_USE: set["MailServer"] = set()  # those with a connection that is open or opening
_DEFAULT_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}


class CutOff(ServerDown):
    """The connection broke over one mail, which may be the cause."""


class SenderRefused(ServerDown):
    """That is our fault, and not this mail's."""


class Crowded(ServerDown):
    """The server would not take one more connection while others of ours were open."""


class Transport(Protocol):
    def connect(self) -> None: ...

    def send(self, envelope: Envelope, earlier_tries: int = 0) -> None: ...

    def close(self) -> None: ...


class BuiltInMailbox:
    def connect(self) -> None:
        """It is always there."""

    @transactional
    def send(self, envelope: Envelope, earlier_tries: int = 0) -> None:
        db.session.add(
            MailboxMail(recipient=envelope.recipient, subject=envelope.subject, raw=envelope.raw, created_at=now())
        )

    def close(self) -> None:
        """It holds nothing open."""


class MailServer:
    """One connection, which is opened when it is needed, and again after it broke."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._connection: smtplib.SMTP | None = None
        self._takes_tagged_senders = True
        self._crowded: Crowded | None = None

    def connect(self) -> None:
        self._connected()

    def send(self, envelope: Envelope, earlier_tries: int = 0) -> None:
        """Many providers send only from the account's own address, and say so at any step of the exchange."""
        plain, patience = settings().address, RECIPIENT_SECONDS[min(earlier_tries, len(RECIPIENT_SECONDS) - 1)]
        if self._takes_tagged_senders and envelope.sender != plain:
            try:
                self._send_from(envelope.sender, envelope, patience)
                return
            except SenderRefused:
                pass
            except Rejected as error:
                if error.bounce or not error.is_final:
                    raise
        self._send_from(plain, envelope, patience)
        self._takes_tagged_senders = False

    def close(self) -> None:
        if self._connection and self._connection.sock:
            self._connection.sock.settimeout(QUIT_SECONDS)
            with suppress(OSError):
                self._connection.quit()
        self._hang_up()

    def _hang_up(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None
        _IN_USE.discard(self)

    def _connected(self) -> smtplib.SMTP:
        if self._crowded:
            raise self._crowded
        if self._connection is None:
            _IN_USE.add(self)
            try:
                self._connection = connect_smtp(self._url)
            except OSError as error:
                _IN_USE.discard(self)
                if _IN_USE and isinstance(error, smtplib.SMTPResponseException) and error.smtp_code == CLOSING:
                    self._crowded = Crowded(_describe(error))
                raise self._crowded or ServerDown(_describe(error)) from error
        return self._connection

    def _send_from(self, sender: str, envelope: Envelope, patience: float) -> None:
        connection = self._connected()
        try:
            _exchange(connection, sender, envelope, patience)
        except OSError as error:
            self._hang_up()
            raise CutOff(_describe(error)) from error
        except (Rejected, ServerDown):
            self._reset(connection)
            raise

    def _reset(self, connection: smtplib.SMTP) -> None:
        """After a 421, the server has gone or is about to."""
        with suppress(OSError):
            _wait_at_most(connection, QUIT_SECONDS)
            if connection.rset()[0] == OK:
                return
        self._hang_up()


def _exchange(connection: smtplib.SMTP, sender: str, envelope: Envelope, patience: float) -> None:
    """Step by step, since `sendmail` has one time limit for all."""
    _wait_at_most(connection, max(patience, TIMEOUT_SECONDS))
    code, answer = connection.mail(sender, [f"SIZE={len(envelope.raw)}"] if connection.has_extn("size") else [])
    if code == TOO_LARGE:
        raise Rejected(code, answer)
    if code != OK:
        raise SenderRefused(f"{code} {answer.decode(errors='replace')}")
    _wait_at_most(connection, patience)
    code, answer = connection.rcpt(envelope.recipient)
    if code not in (OK, WILL_FORWARD):
        raise Rejected(code, answer, of_recipient=True)
    _wait_at_most(connection, FINAL_DOT_SECONDS)
    try:
        code, answer = connection.data(envelope.raw)
    except smtplib.SMTPDataError as error:
        raise Rejected(error.smtp_code, error.smtp_error) from None
    if code != OK:
        raise Rejected(code, answer)


def _wait_at_most(connection: smtplib.SMTP, seconds: float) -> None:
    if connection.sock:
        connection.sock.settimeout(seconds)


def new_transport() -> Transport:
    url = settings().smtp_url
    return MailServer(url) if url else BuiltInMailbox()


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
        connection.ehlo_or_helo_if_needed()
    except UnicodeEncodeError:
        connection.close()
        raise smtplib.SMTPAuthenticationError(535, b"The user name and password must be ASCII.") from None
    except OSError:
        connection.close()
        raise
    return connection


def _describe(error: OSError) -> str:
    return without_passwords(f"{type(error).__name__}: {error}", settings().smtp_url)
