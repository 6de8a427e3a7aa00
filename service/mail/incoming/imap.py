"""The mailbox of `SEAPOST_IMAP_URL`, opened. Looking at a mail here never marks it as seen."""

import imaplib
import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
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
from service.base.runtime import settings

TIMEOUT_SECONDS = 20

_SIZE = re.compile(rb"RFC822\.SIZE (\d+)")


class MailboxTrouble(Failure):
    """The mailbox cannot be read just now. The message says why, and holds no password."""

    def __init__(self, message: str) -> None:
        super().__init__("mailbox_trouble", message)


class Glimpse(NamedTuple):
    headers: bytes
    size: int  # of the whole mail


class Folder:
    def __init__(self, mailbox: BaseMailBox) -> None:
        self._mailbox = mailbox
        # While this stays the same, a UID means the same mail.
        self.validity = int(mailbox.client.response("UIDVALIDITY")[1][-1] or 0)

    def uids_after(self, last: int, since: date | None) -> list[int]:
        uids = f"{last + 1}:*"
        found = self._mailbox.uids(AND(uid=uids, date_gte=since) if since else AND(uid=uids), charset=None)
        return sorted(uid for uid in map(int, found) if uid > last)  # `N:*` always holds the newest mail

    def glimpse(self, uid: int) -> Glimpse | None:
        """None if the mail has been deleted meanwhile."""
        remarks, headers = self._fetch(uid, "(RFC822.SIZE BODY.PEEK[HEADER])")
        size = _SIZE.search(remarks)
        return Glimpse(headers, int(size[1]) if size else 0) if headers else None

    def whole(self, uid: int) -> bytes:
        return self._fetch(uid, "(BODY.PEEK[])")[1]

    def mark_seen(self, uid: int) -> None:
        # The library's `flag` also expunges, which would destroy mail that the owner has only marked as deleted.
        self._mailbox.client.uid("STORE", str(uid), "+FLAGS.SILENT", r"(\Seen)")

    def _fetch(self, uid: int, items: str) -> tuple[bytes, bytes]:
        """The server's remarks, and the mail's exact bytes, which the library's `fetch` would parse."""
        status, answer = self._mailbox.client.uid("FETCH", str(uid), items)
        if status != "OK":
            raise imaplib.IMAP4.error(f"it would not hand over mail {uid}")
        remarks = b" ".join(piece[0] if isinstance(piece, tuple) else piece for piece in answer if piece)
        return remarks, next((piece[1] for piece in answer if isinstance(piece, tuple)), b"")


def check_imap() -> None:
    """Sign in and open the folder, or raise `MailboxTrouble`."""
    with open_folder():
        pass


@contextmanager
def open_folder() -> Iterator[Folder]:
    url = urlsplit(settings().imap_url or "")
    if not (url.hostname and url.username and url.password):
        raise MailboxTrouble("SEAPOST_IMAP_URL needs a user, a password and a host: imaps://user:password@host/INBOX.")
    user, password, name = unquote(url.username), unquote(url.password), unquote(url.path.strip("/")) or "INBOX"
    try:
        mailbox = _connect(url)
        try:
            sign_in = mailbox.login if (user + password).isascii() else mailbox.login_utf8
            yield Folder(sign_in(user, password, name))
            with suppress(OSError, imaplib.IMAP4.error):
                mailbox.client.logout()
        finally:
            with suppress(OSError):
                mailbox.client.shutdown()
    except MailboxLoginError:
        raise MailboxTrouble(
            f"{url.hostname} refused the IMAP sign-in of {user}. Most providers want an app password."
        ) from None
    except MailboxFolderSelectError:
        raise MailboxTrouble(f"The mailbox at {url.hostname} has no folder called {name}.") from None
    except ssl.SSLCertVerificationError as error:
        raise MailboxTrouble(f"The certificate of {url.hostname} cannot be trusted: {error.verify_message}.") from None
    except (OSError, imaplib.IMAP4.error, ImapToolsError) as error:
        raise MailboxTrouble(f"The IMAP server {url.hostname} cannot be used: {error}.") from None


def _connect(url: SplitResult) -> BaseMailBox:
    host = url.hostname or ""
    if url.scheme == "imap":
        return MailBoxUnencrypted(host, url.port or 143, TIMEOUT_SECONDS)
    verified = ssl.create_default_context()
    if url.scheme == "imaps" or url.port == 993:
        return MailBox(host, url.port or 993, TIMEOUT_SECONDS, ssl_context=verified)
    return MailBoxStartTls(host, url.port or 143, TIMEOUT_SECONDS, ssl_context=verified)
