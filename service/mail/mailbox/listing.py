"""List the mailbox's readers, and one reader's mail."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import func, select

from service.base.database import db
from service.delivery.mailbox import MailboxMail

MOST_MAILS = 40


@dataclass(frozen=True)
class MailList:
    reader: str | None
    readers: dict[str, int]  # each with the id of their newest mail
    mails: Sequence[MailboxMail]  # the reader's, newest first
    has_older: bool

    @property
    def newest(self) -> int:
        return self.readers.get(self.reader or "", 0)


def list_mail(reader: str | None, before: int | None = None) -> MailList:
    """With no reader given, that of the newest mail."""
    newest = func.max(MailboxMail.id)
    by_reader = select(MailboxMail.recipient, newest).group_by(MailboxMail.recipient).order_by(newest.desc())
    readers = dict(db.session.execute(by_reader).all())
    reader = reader or next(iter(readers), None)
    if reader not in readers:
        return MailList(reader, dict(sorted(readers.items())), [], has_older=False)
    mails = select(MailboxMail).filter_by(recipient=reader).order_by(MailboxMail.id.desc())
    if before:
        mails = mails.where(MailboxMail.id < before)
    found = db.session.scalars(mails.limit(MOST_MAILS + 1)).all()
    return MailList(reader, dict(sorted(readers.items())), found[:MOST_MAILS], has_older=len(found) > MOST_MAILS)
