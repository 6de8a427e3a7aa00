from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from sqlalchemy import BigInteger, Index, select
from sqlalchemy.orm import Mapped, mapped_column

from service.base.database import BigId, Model, db, nudge_after_commit, partial_index, transactional
from service.base.errors import Conflict, NotFound
from service.base.hosts import is_loopback_host
from service.base.runtime import Job, now, settings

TRIES_AWAITED = 3
WITHHELD_MAIL_AWAITED = timedelta(days=1)


class MailStatus(StrEnum):
    UNREAD = "unread"
    RAN = "ran"
    REFUSED = "refused"
    IGNORED = "ignored"
    KEPT = "kept"  # it made our code fail, and waits for a moderator


class MailResult(NamedTuple):
    status: MailStatus
    remark: str | None = None


class IncomingMail(Model):
    """A mail that came in. It is stored before it is acknowledged, and once however often it is delivered."""

    __tablename__ = "arrivals"
    __table_args__ = (
        Index(None, "fate", "id"),
        Index(None, "user_id", "id"),
        Index(None, "sender", "id"),
        Index(None, "received_at", "fate"),
        partial_index("ix_arrivals_with_a_body", "received_at", where="raw IS NOT NULL"),  # what is left to prune
    )

    id: Mapped[int] = mapped_column(BigId, primary_key=True)
    fingerprint: Mapped[str] = mapped_column(unique=True)
    way_in: Mapped[str]
    envelope_sender: Mapped[str | None]  # "" is the null sender
    envelope_recipient: Mapped[str | None]
    sender: Mapped[str]
    raw: Mapped[bytes | None] = mapped_column(deferred=True)
    is_too_large: Mapped[bool] = mapped_column(default=False)  # then `raw` holds only its headers
    user_id: Mapped[int | None]  # whose key it carries
    game_id: Mapped[str | None] = mapped_column(index=True)
    received_at: Mapped[datetime]
    fate: Mapped[str]
    remark: Mapped[str | None]


class ImapCursor(Model):
    """How far an IMAP mailbox has been read."""

    __tablename__ = "imap_bookmarks"

    mailbox: Mapped[str] = mapped_column(primary_key=True)
    validity: Mapped[int | None] = mapped_column(BigInteger)
    last_uid: Mapped[int] = mapped_column(BigInteger)
    read_through: Mapped[datetime | None]  # all that had come by then is found
    next_poll_at: Mapped[datetime]
    trouble: Mapped[str | None]  # why the last poll failed


class ImapMail(Model):
    """A mail that was found in the IMAP mailbox, until it has been fetched."""

    __tablename__ = "imap_mails"

    id: Mapped[int] = mapped_column(BigId, primary_key=True)
    mailbox: Mapped[str]  # without the folder
    folder: Mapped[str]
    validity: Mapped[int] = mapped_column(BigInteger)
    uid: Mapped[int] = mapped_column(BigInteger)
    game_id: Mapped[str | None]  # whose key its headers carry
    found_at: Mapped[datetime]
    due_at: Mapped[datetime]
    setbacks: Mapped[int] = mapped_column(default=0)
    remark: Mapped[str | None]  # why the last try failed


class SpentToken(Model):
    """A token that a webhook's signature covered, and the mail that came with it."""

    __tablename__ = "spent_tokens"

    digest: Mapped[str] = mapped_column(primary_key=True)
    mail_digest: Mapped[str]
    spent_at: Mapped[datetime] = mapped_column(index=True)


def account_name() -> str:
    url = urlsplit(settings().imap_url or "")
    return f"{url.username}@{url.hostname}"


def main_folder() -> str:
    return unquote(urlsplit(settings().imap_url or "").path.strip("/")) or "INBOX"


def mailbox_name(folder: str | None = None) -> str:
    """Of a folder's cursor. For the main folder, it is `SEAPOST_IMAP_URL` without the password."""
    as_in_the_url = urlsplit(settings().imap_url or "").path.strip("/") or "INBOX"
    return f"{account_name()}/{as_in_the_url if folder in (None, main_folder()) else folder}"


def mailbox_is_local() -> bool:
    return is_loopback_host(urlsplit(settings().imap_url or "").hostname or "")


def mailbox_is_read_through(instant: datetime, game_id: str | None = None) -> bool:
    """Whether no reply that came by then can still be waiting in the IMAP mailbox.

    A mail that the server withholds counts for a day in its own game. If that is unknown, it counts for a few tries.
    """
    if not settings().imap_url:
        return True
    read_through = db.session.scalar(select(ImapCursor.read_through).filter_by(mailbox=mailbox_name()))
    may_be_for_any = ImapMail.game_id.is_(None) & (ImapMail.setbacks <= TRIES_AWAITED)
    is_for_this = ImapMail.game_id.is_not(None) & (ImapMail.game_id == game_id)
    is_awaited = may_be_for_any | (is_for_this & (ImapMail.found_at > now() - WITHHELD_MAIL_AWAITED))
    awaited = select(ImapMail.id).filter_by(mailbox=account_name()).where(is_awaited)
    return read_through is not None and read_through >= instant and db.session.scalar(awaited.limit(1)) is None


def has_unread_reply(game_id: str, stored_by: datetime) -> bool:
    """A reply from the IMAP mailbox came there some time before it was stored."""
    came_in_time = (IncomingMail.received_at <= stored_by) | (IncomingMail.way_in == "imap")
    unread = select(IncomingMail.id).filter_by(game_id=game_id, fate=MailStatus.UNREAD).where(came_in_time)
    return db.session.scalar(unread.limit(1)) is not None


@transactional
def read_again(mail_id: int) -> None:
    """Give a kept mail another try. No other can have one, since it may have been acted on."""
    mail = db.session.get(IncomingMail, mail_id, with_for_update=True)
    if mail is None:
        raise NotFound("no_such_mail", "No mail has this number.")
    if mail.fate != MailStatus.KEPT:
        raise Conflict("mail_not_kept", "Only a mail that was kept after a fault can be read again.")
    mail.fate, mail.remark = MailStatus.UNREAD, None
    nudge_after_commit(Job.INBOX)
