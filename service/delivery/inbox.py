from datetime import datetime
from enum import StrEnum
from typing import NamedTuple
from urllib.parse import urlsplit

from sqlalchemy import BigInteger, Index, select
from sqlalchemy.orm import Mapped, mapped_column

from service.base.database import BigId, Model, db, nudge_after_commit, partial_index, transactional
from service.base.errors import Conflict, NotFound
from service.base.runtime import Job, settings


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
    read_through: Mapped[datetime | None]  # all that had come by then is stored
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


def mailbox_name() -> str:
    """`SEAPOST_IMAP_URL` without the password."""
    url = urlsplit(settings().imap_url or "")
    return f"{url.username}@{url.hostname}/{url.path.strip('/') or 'INBOX'}"


def mailbox_is_read_through(instant: datetime) -> bool:
    """Whether no reply that came by then can still be waiting in the IMAP mailbox."""
    if not settings().imap_url:
        return True
    read_through = db.session.scalar(select(ImapCursor.read_through).filter_by(mailbox=mailbox_name()))
    return read_through is not None and read_through >= instant


def has_unread_reply(game_id: str, stored_by: datetime) -> bool:
    unread = select(IncomingMail.id).where(
        IncomingMail.game_id == game_id, IncomingMail.fate == MailStatus.UNREAD, IncomingMail.received_at <= stored_by
    )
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
