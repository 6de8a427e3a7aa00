"""The checks that all moderators' actions share (role, reason, own games), and their audit entry."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import Select, select

from rules.state.message import Message
from service.accounts.bot_accounts import BotOwner, bots_of
from service.accounts.models import Role, User
from service.accounts.restrictions import expect_let_in, is_shut_out
from service.base.database import Model, db
from service.base.errors import Conflict, Forbidden, Invalid, NotFound
from service.base.runtime import now
from service.base.wording import one_line
from service.delivery.mail_types import Note
from service.delivery.outbox import queue_mail
from service.games.models import UNFINISHED, Game, Membership, Player, Status
from service.moderation.models import AuditEntry

MAX_REASON_LENGTH = 500
MAX_ID = 2**31 - 1

Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True)
class ModeratorAction:
    """Who acts, and the reason that they gave."""

    moderator: User
    reason: str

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
    row = db.session.get(model, row_id, with_for_update=lock or None) if 0 < row_id <= MAX_ID else None
    if row is None:
        raise NotFound(f"no_such_{noun}", f"No {noun} has this number.")
    return row


def accounts_of(user_id: int) -> list[int]:
    return [user_id, *(bot.id for bot in bots_of(user_id))]


def plays_in(user_id: int, game: Game) -> bool:
    """Whether they, or a bot account of theirs, have a seat there, once had one, or may yet take one."""
    accounts = accounts_of(user_id)
    return any(
        player.standing != Membership.DECLINED or player.contribution is not None or game.status == Status.LOBBY
        for player in game.players
        if player.user_id in accounts
    )


def own_game() -> Forbidden:
    return Forbidden("own_game", "In a game of your own you have only a host's powers. Ask another moderator.")


def expect_not_own(moderator_id: int, game: Game) -> None:
    if plays_in(moderator_id, game):
        raise own_game()


def expect_not_shut_out(user: User) -> None:
    if is_shut_out(user):
        raise Conflict("sanction_in_force", f"{user.name} is suspended or banned. Lift that first.")


def unfinished_games_of(user_id: int) -> Select[str]:
    """The ids of the unfinished games for which `plays_in` is true. Unlike `running_seats`, it counts former seats."""
    has_a_part = (Player.standing != Membership.DECLINED) | Player.contribution.is_not(None)
    theirs = select(Game.id).join(Player).where(Player.user_id.in_(accounts_of(user_id)), Game.status.in_(UNFINISHED))
    return theirs.where(has_a_part | (Game.status == Status.LOBBY))


def are_opponents(user_id: int, other_id: int) -> bool:
    """In a game that has begun and is not over. Invitations do not count, or one could be used to avoid a ban."""
    mine, theirs = (unfinished_games_of(each).where(Player.contribution.is_not(None)) for each in (user_id, other_id))
    shared = mine.where(Game.status != Status.LOBBY).intersect(theirs)
    return db.session.scalar(shared.limit(1)) is not None
