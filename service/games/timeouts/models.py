from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from service.base.database import Model


class Outage(Model):
    """A time in which no worker swept."""

    __tablename__ = "outages"

    id: Mapped[int] = mapped_column(primary_key=True)
    began_at: Mapped[datetime]
    ended_at: Mapped[datetime] = mapped_column(index=True)
