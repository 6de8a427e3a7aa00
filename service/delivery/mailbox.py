from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from service.base.database import BigId, Model


class MailboxMail(Model):
    """A mail in the built-in mailbox, where mail lands while no mail server is set."""

    __tablename__ = "mailbox"

    id: Mapped[int] = mapped_column(BigId, primary_key=True)
    recipient: Mapped[str] = mapped_column(index=True)
    subject: Mapped[str]
    raw: Mapped[bytes] = mapped_column(deferred=True)
    created_at: Mapped[datetime] = mapped_column(index=True)
