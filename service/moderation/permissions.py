"""The checks that all moderators' actions share (role and reason), and their audit entry."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from rules.state.message import Message
from service.accounts.bot_accounts import BotOwner
from service.accounts.models import Role, User
from service.accounts.restrictions import expect_let_in, is_shut_out
from service.base.database import MAX_ID, Model, db
from service.base.errors import Conflict, Forbidden, Invalid, NotFound
from service.base.runtime import now
from service.base.wording import one_line
from service.delivery.mail_types import Note
from service.delivery.outbox import queue_mail
from service.moderation.models import AuditEntry
from service.moderation.own_games import OwnGames

MAX_REASON_LENGTH = 500

Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True)
class ModeratorAction:
    """Who acts, and the reason that they gave."""

    moderator: User
    reason: str

    @property
    def own(self) -> OwnGames:
        return OwnGames(self.moderator.id)

    @property
    def reason_given(self) -> Message:
        return Message("The reason: {reason}", reason=self.reason)

    def record(
        self,
        name: str,
        target: str,
        before: Mapping[str, Any] | None = None,
        after: Mapping[str, Any] | None = None,
        *,
        game_id: str | None = None,
        user_id: int | None = None,
    ) -> None:
        db.session.add(
            AuditEntry(
                created_at=now(),
                actor_id=self.moderator.id,
                act=name,
                game_id=game_id,
                user_id=user_id,
                target=target,
                reason=self.reason,
                before=dict(before or {}),
                after=dict(after or {}),
            )
        )


def expect_moderator(user_id: int) -> User:
    user = db.session.get(User, user_id)
    if user is None or user.role == Role.PLAYER:
        raise Forbidden("not_a_moderator", Message("Only a moderator can do that."))
    expect_let_in(user)
    return user


def own_games_of(moderator_id: int) -> OwnGames:
    """For a list or a form. It checks the role as well."""
    return OwnGames(expect_moderator(moderator_id).id)


def begin(moderator_id: int, reason: str) -> ModeratorAction:
    return ModeratorAction(expect_moderator(moderator_id), plain_reason(reason))


def plain_reason(typed: str, most: int = MAX_REASON_LENGTH) -> str:
    """One line. Double quotes go, so that no part of it can pass for a ready-made reply in a mail."""
    words = one_line(" ".join(typed.split())).replace('"', "'")
    if not 0 < len(words) <= most:
        raise Invalid("bad_reason", Message("Give a reason, of at most {most:,} characters.", most=most))
    return words


def tell(user_id: int, subject: Message, *paragraphs: Message) -> None:
    """Mail a notice to the user, or to the owner of a bot account. A deleted account gets none."""
    owned = db.session.get(BotOwner, user_id)
    reader = db.session.get_one(User, owned.owner_id if owned else user_id)
    if owned:
        paragraphs = (
            Message("This is about your bot {name}.", name=db.session.get_one(User, user_id).name),
            *paragraphs,
        )
    if not reader.email.endswith(".invalid"):
        queue_mail(Note("notice", subject, paragraphs), reader.id)


def find_row(model: type[Row], row_id: int, noun: str, *, lock: bool = True) -> Row:
    # The weaker lock lets others go on adding rows that point at this one.
    locking = {"key_share": True} if lock else None
    row = (
        db.session.get(model, row_id, with_for_update=locking, populate_existing=lock) if 0 < row_id <= MAX_ID else None
    )
    if row is None:
        raise NotFound(f"no_such_{noun}", f"No {noun} has this number.")
    return row


def expect_not_shut_out(user: User) -> None:
    if is_shut_out(user):
        raise Conflict("sanction_in_force", f"{user.name} is suspended or banned. Lift that first.")
