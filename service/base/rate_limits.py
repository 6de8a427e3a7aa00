"""Rate limits over a sliding window. They are stored in the database, so a use that is rolled back does not count."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Index, delete, select
from sqlalchemy.orm import Mapped, mapped_column

from service.base.database import BigId, Model, db
from service.base.runtime import now, settings


class RateLimitUse(Model):
    __tablename__ = "rate_uses"
    __table_args__ = (Index(None, "bucket", "expires_at"),)

    id: Mapped[int] = mapped_column(BigId, primary_key=True)
    bucket: Mapped[str]
    expires_at: Mapped[datetime] = mapped_column(index=True)


@dataclass(frozen=True)
class RateLimit:
    name: str
    most: int
    per: timedelta

    def next_free(self, who: object) -> datetime:
        """When `who` may next use it, which may be now."""
        if not settings().rate_limits:
            return now()
        uses = select(RateLimitUse.expires_at).where(
            RateLimitUse.bucket == self._bucket(who), RateLimitUse.expires_at > now()
        )
        return db.session.scalar(uses.order_by(RateLimitUse.expires_at.desc()).offset(self.most - 1).limit(1)) or now()

    def seconds_until_free(self, who: object) -> float:
        return (self.next_free(who) - now()).total_seconds()

    def use(self, who: object, at: datetime | None = None) -> None:
        if settings().rate_limits:
            db.session.add(RateLimitUse(bucket=self._bucket(who), expires_at=(at or now()) + self.per))

    def take(self, who: object) -> bool:
        """Use it once, if any is left."""
        if self.next_free(who) > now():
            return False
        self.use(who)
        return True

    def _bucket(self, who: object) -> str:
        return f"{self.name}:{who}"


def forget_uses(who: str) -> None:
    db.session.execute(delete(RateLimitUse).where(RateLimitUse.bucket.endswith(f":{who}", autoescape=True)))
