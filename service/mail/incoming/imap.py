"""The mailbox of `SEAPOST_IMAP_URL`, opened. Looking at a mail here never marks it as seen."""

import imaplib
import re
import select
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from functools import cached_property
from typing import NamedTuple
from urllib.parse import SplitResult, unquote, urlsplit

from imap_tools import (
    AND,
    BaseMailBox,
    ImapToolsError,
    MailBox,
    MailboxFolderSelectError,
    MailboxLoginError,
    MailBoxStartTls,
    MailBoxUnencrypted,
)

from service.base.errors import Failure
from service.base.redaction import without_passwords
from service.base.runtime import settings
from service.delivery.inbox import main_folder

TIMEOUT_SECONDS = 20
IMAP_ERRORS = (OSError, imaplib.IMAP4.error, ImapToolsError)

_SIZE = re.compile(rb"RFC822\.SIZE (\d+)")
_SPAM_NAME = re.compile(r"(inbox.)?(spam|spamverdacht|junk|junk e-?mail|bulk|bulk mail)", re.I)
_NOT_THE_PASSWORD = re.compile(r"\[(UNAVAILABLE|LIMIT|INUSE|SERVERBUG|PRIVACYREQUIRED|OVERQUOTA)\]|too many", re.I)


class MailboxTrouble(Failure):
    """The mailbox cannot be read just now. The message says why, and holds no password."""

    def __init__(self, message: str) -> None:
        super().__init__("mailbox_trouble", without_passwords(message, settings().imap_url))


class SignInRefused(MailboxTrouble):
    """Providers lock out a program that keeps trying."""


class Withheld(Exception):
    """The server has this one mail, and does not hand it over."""


class Glimpse(NamedTuple):
    headers: bytes
    size: int  # of the whole mail


class Mailbox:
    """One connection that is signed in. Mail is looked for in the folder that was opened last."""

    def __init__(self, connection: BaseMailBox) -> None:
        self._connection = connection
        self._client = connection.client
        self.folder: str | None = None
        self.validity = 0  # while this stays the same, a UID means the same mail

    def open(self, folder: str) -> None:
        self.folder = None
        self.wait_at_most(TIMEOUT_SECONDS)
        self._connection.folder.set(folder)
        self.folder, self.validity = folder, int(self._client.response("UIDVALIDITY")[1][-1] or 0)
        self._client.response("EXISTS")  # so that only later ones are news

    @cached_property
    def spam_folder(self) -> str | None:
        """By its mark (RFC 6154), or else by its name."""
        folders = [each for each in self._connection.folder.list() if each.name != main_folder()]
        marked = [each.name for each in folders if "\\junk" in map(str.lower, each.flags)]
        return next(iter(marked or [each.name for each in folders if _SPAM_NAME.fullmatch(each.name)]), None)

    def wait_at_most(self, seconds: float) -> None:
        self._client.socket().settimeout(seconds)

    def uids_after(self, last: int, since: date | None) -> list[int]:
        uids = f"{last + 1}:*"
        found = self._connection.uids(AND(uid=uids, date_gte=since) if since else AND(uid=uids), charset=None)
        return sorted(uid for uid in map(int, found) if uid > last)  # `N:*` always holds the newest mail

    def glimpse(self, uid: int) -> Glimpse | None:
        """None if the mail has been deleted meanwhile, or is empty."""
        remarks, headers = self._fetch(uid, "(RFC822.SIZE BODY.PEEK[HEADER])")
        size = _SIZE.search(remarks)
        if remarks and not headers and not (size and int(size[1]) == 0):
            raise Withheld("The server gave no headers.")
        return Glimpse(headers, int(size[1]) if size else 0) if headers else None

    def whole(self, uid: int) -> bytes:
        raw = self._fetch(uid, "(BODY.PEEK[])")[1]
        if not raw:
            raise Withheld("The server gave no body.")
        return raw

    def mark_seen(self, uid: int) -> None:
        # The library's `flag` also expunges, which would destroy mail that the owner has only marked as deleted.
        self._client.uid("STORE", str(uid), "+FLAGS.SILENT", r"(\Seen)")

    def _fetch(self, uid: int, items: str) -> tuple[bytes, bytes]:
        """The server's remarks, and the mail's exact bytes, which the library's `fetch` would parse."""
        self._client.response("FETCH")  # forget what it said unasked
        status, answer = self._client.uid("FETCH", str(uid), items)
        remarks = b" ".join(piece[0] if isinstance(piece, tuple) else piece for piece in answer if piece)
        if status != "OK":
            raise Withheld(f"The server answered {status} {remarks.decode(errors='replace')}")
        return remarks, next((piece[1] for piece in answer if isinstance(piece, tuple)), b"")

    @cached_property
    def can_idle(self) -> bool:
        """Many servers say so only after the sign-in."""
        return b"IDLE" in (self._client.capability()[1][-1] or b"").upper().split()

    def has_new_mail(self) -> bool:
        self._client.noop()
        return self._client.response("EXISTS")[1] != [None]

    def start_idling(self) -> None:
        self._connection.idle.start()  # type: ignore[no-untyped-call]

    def stop_idling(self) -> None:
        self._connection.idle.stop()  # type: ignore[no-untyped-call]

    def speaks_within(self, seconds: float) -> bool:
        """It reads nothing, so another thread may use the connection meanwhile."""
        try:
            return bool(select.select([self._client.socket()], [], [], seconds)[0])
        except (OSError, ValueError):
            return True  # it is closed

    def sign_out(self) -> None:
        with suppress(*IMAP_ERRORS):
            self._client.logout()
        self.hang_up()

    def hang_up(self) -> None:
        with suppress(OSError):
            self._client.shutdown()


@contextmanager
def signed_in() -> Iterator[Mailbox]:
    """A connection for the length of the block."""
    mailbox = sign_in()
    try:
        with naming_trouble():
            yield mailbox
        mailbox.sign_out()
    finally:
        mailbox.hang_up()


def sign_in() -> Mailbox:
    """With the main folder open."""
    url = urlsplit(settings().imap_url or "")
    if not (url.hostname and url.username and url.password):
        raise MailboxTrouble("SEAPOST_IMAP_URL needs a user, a password and a host: imaps://user:password@host/INBOX.")
    user, password = unquote(url.username), unquote(url.password)
    with naming_trouble():
        connection = _connect(url)
        mailbox = Mailbox(connection)
        try:
            _log_in(connection, user, password)
            mailbox.open(main_folder())
        except BaseException:
            mailbox.hang_up()
            raise
    return mailbox


def _log_in(connection: BaseMailBox, user: str, password: str) -> None:
    log_in = connection.login if (user + password).isascii() else connection.login_utf8
    try:
        log_in(user, password, None)
        return
    except MailboxLoginError as error:
        answer = b" ".join(error.command_result[1]).decode(errors="replace")
    except imaplib.IMAP4.error as error:
        answer = str(error)
    advice = "" if _NOT_THE_PASSWORD.search(answer) else " If that means the password: most want an app password."
    host = urlsplit(settings().imap_url or "").hostname
    raise SignInRefused(f'{host} refused the IMAP sign-in of {user}, and said "{answer[:300]}".{advice}')


@contextmanager
def naming_trouble() -> Iterator[None]:
    host = urlsplit(settings().imap_url or "").hostname
    try:
        yield
    except MailboxFolderSelectError as error:
        answer = b" ".join(error.command_result[1]).decode(errors="replace")
        raise MailboxTrouble(f'The mailbox at {host} has no folder that it would open, and said "{answer}".') from None
    except ssl.SSLCertVerificationError as error:
        raise MailboxTrouble(f"The certificate of {host} cannot be trusted: {error.verify_message}.") from None
    except IMAP_ERRORS as error:
        raise MailboxTrouble(f"The IMAP server {host} cannot be used: {error}.") from None


def _connect(url: SplitResult) -> BaseMailBox:
    host = url.hostname or ""
    if url.scheme == "imap":
        return MailBoxUnencrypted(host, url.port or 143, TIMEOUT_SECONDS)
    verified = ssl.create_default_context()
    if url.scheme == "imaps" or url.port == 993:
        return MailBox(host, url.port or 993, TIMEOUT_SECONDS, ssl_context=verified)
    return MailBoxStartTls(host, url.port or 143, TIMEOUT_SECONDS, ssl_context=verified)
