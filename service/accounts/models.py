from collections.abc import Mapping
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from rules.state.seats import Seat
from service.base.database import Model
from service.base.languages import LANGUAGES
from service.base.runtime import settings
from service.base.wording import ReaderWording, wording_in


class Role(StrEnum):
    PLAYER = "player"
    MODERATOR = "moderator"
    ADMIN = "admin"


class LanguageSource(StrEnum):
    """How we came by a person's language, the weakest first."""

    INVITATION = "invitation"
    BROWSER = "browser"
    REPLY = "reply"
    CHOICE = "choice"


FOR_GOOD = datetime(9000, 1, 1, tzinfo=UTC)
DELETED_DOMAIN = "@deleted.invalid"

# The mail that a person can do without, with the mail kinds that each choice covers.
MAIL_CHOICES = {"turns": ("turn", "start"), "reminders": ("reminder",), "offers": ("offer",), "talk": ("talk",)}


class User(Model):
    """Anyone whom Seapost writes to. Being invited is enough to become one."""

    __tablename__ = "users"

    id: Mapped[int] = mapped_column(primary_key=True)
    email: Mapped[str] = mapped_column(unique=True)  # in lower case
    name: Mapped[str] = mapped_column(index=True)
    name_is_chosen: Mapped[bool] = mapped_column(default=False)  # else it is made from the address
    role: Mapped[str] = mapped_column(default=Role.PLAYER, index=True)
    is_bot: Mapped[bool] = mapped_column(default=False)  # a program's account, which gets no mail about games
    unwanted_mail: Mapped[list[Any]] = mapped_column(default=list)  # keys of `MAIL_CHOICES`
    timezone: Mapped[str | None]
    timezone_is_guessed: Mapped[bool] = mapped_column(default=False)  # from the Date of their first reply
    language: Mapped[str | None]
    language_source: Mapped[str | None]
    quiet_from: Mapped[int] = mapped_column(default=22)  # hours of their own day; the same twice is none
    quiet_until: Mapped[int] = mapped_column(default=8)
    created_at: Mapped[datetime] = mapped_column(index=True)
    verified_at: Mapped[datetime | None]  # when they first showed that they read this address
    muted_until: Mapped[datetime | None] = mapped_column(index=True)  # `FOR_GOOD` if no end is set
    suspended_until: Mapped[datetime | None] = mapped_column(index=True)
    banned_at: Mapped[datetime | None] = mapped_column(index=True)

    def wants(self, kind: str) -> bool:
        """Whether they want a game's mail of this kind."""
        return not self.is_bot and not any(kind in MAIL_CHOICES[choice] for choice in self.unwanted_mail)

    def wording(self, names: Mapping[Seat, str] | None = None, viewer: Seat | None = None) -> ReaderWording:
        """How messages are put into words for them."""
        return wording_in(self.reads, self.timezone, names, viewer)

    @property
    def reads(self) -> str:
        """The language in which we write to them."""
        return self.language if self.language and self.language in LANGUAGES else settings().language

    @property
    def is_deleted(self) -> bool:
        return self.email.endswith(DELETED_DOMAIN)

    @property
    def has_chosen_language(self) -> bool:
        return self.language_source == LanguageSource.CHOICE

    @property
    def quiet_hours(self) -> tuple[int, ...]:
        """There are none until we know where they live."""
        return (self.quiet_from, self.quiet_until) if self.timezone and self.quiet_from != self.quiet_until else ()


class SecondAddress(Model):
    """Another address from which a user answers."""

    __tablename__ = "second_addresses"

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    email: Mapped[str] = mapped_column(primary_key=True, index=True)
    may_answer: Mapped[bool]
    proved_at: Mapped[datetime | None]  # when a mail that we sent there was answered


class Block(Model):
    """A user wants nothing to do with another, who is never told."""

    __tablename__ = "blocks"

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    blocked_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True, index=True)
    created_at: Mapped[datetime]


class ApiToken(Model):
    __tablename__ = "api_tokens"

    id: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    digest: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    scopes: Mapped[list[Any]]
    created_at: Mapped[datetime]
    expires_at: Mapped[datetime | None]
    last_used_at: Mapped[datetime | None]
    revoked_at: Mapped[datetime | None]

    user: Mapped[User] = relationship(lazy="joined", innerjoin=True)


class ReplyKey(Model):
    """The `KEY` of one mail's `play+KEY@…`, of which only the digest is kept."""

    __tablename__ = "reply_keys"
    __table_args__ = (Index(None, "user_id", "game_id"),)

    digest: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    game_id: Mapped[str | None]
    letter_token: Mapped[str] = mapped_column(index=True)
    decision: Mapped[str | None]  # what the mail asked for
    confirms: Mapped[str | None]  # the commands that the mail asked to confirm
    quick_replies: Mapped[list[Any] | None]  # the mail's, by letter; a mail of release 1 has none stored
    created_at: Mapped[datetime] = mapped_column(index=True)
    revoked_at: Mapped[datetime | None]

    user: Mapped[User] = relationship()

    @property
    def origin(self) -> str:
        """Names its mail in the records of what has run once. Those are stored, so it must not change."""
        return f"mail {self.digest}"


class SignInLink(Model):
    __tablename__ = "sign_in_links"

    digest: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    goes_to: Mapped[str | None]  # the page that the person wanted
    expires_at: Mapped[datetime] = mapped_column(index=True)

    user: Mapped[User] = relationship()


class SignIn(Model):
    """One browser's session."""

    __tablename__ = "sign_ins"

    digest: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    expires_at: Mapped[datetime] = mapped_column(index=True)
