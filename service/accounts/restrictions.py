"""Decide what sanctions and blocks allow a person to do, for every channel."""

from collections.abc import Iterable
from datetime import datetime
from typing import Protocol

from sqlalchemy import select

from rules.state.message import Message
from service.accounts.blocks import blocked_by
from service.accounts.models import FOR_GOOD, Block, Role, User
from service.base.database import db
from service.base.errors import Conflict, Forbidden
from service.base.runtime import now


class Bars(Protocol):
    """What can shut a person out: a `User`, or a row with these two of its columns."""

    @property
    def banned_at(self) -> datetime | None: ...

    @property
    def suspended_until(self) -> datetime | None: ...


def _lasts(until: datetime | None) -> bool:
    return until is not None and until > now()


def is_muted(user: User) -> bool:
    return _lasts(user.muted_until)


def is_shut_out(user: Bars) -> bool:
    """Banned, or suspended for now."""
    return user.banned_at is not None or _lasts(user.suspended_until)


def why_shut_out(user: Bars) -> Message:
    if user.banned_at or user.suspended_until is None:
        return Message("A moderator has banned this account.")
    return Message("A moderator has suspended this account until {time}.", time=user.suspended_until)


def expect_let_in(user: Bars) -> None:
    if is_shut_out(user):
        raise Forbidden("banned" if user.banned_at else "suspended", why_shut_out(user))


def expect_unmuted(user: User) -> None:
    if user.muted_until == FOR_GOOD:
        raise Forbidden("muted", Message("A moderator has muted you. You can still play."))
    if user.muted_until and is_muted(user):
        message = Message("A moderator has muted you until {time}. You can still play.", time=user.muted_until)
        raise Forbidden("muted", message)


def may_invite(inviter: User | None, guest: User) -> bool:
    return not is_shut_out(guest) and (inviter is None or inviter.id not in blocked_by(guest.id))


def may_sit_with(user_id: int, other_ids: Iterable[int]) -> bool:
    """Whether the user may take an open seat beside these people. A block counts both ways."""
    others = list(other_ids)
    theirs = select(Block.user_id).where(Block.blocked_id == user_id, Block.user_id.in_(others))
    if is_shut_out(db.session.get_one(User, user_id)) or db.session.scalar(theirs.limit(1)):
        return False
    return blocked_by(user_id).isdisjoint(others)


def expect_another_admin(user: User) -> None:
    """Before `user` stops being able to act as one. The lock keeps two from removing each other at once."""
    if user.role != Role.ADMIN:
        return
    admins = select(User).filter_by(role=Role.ADMIN).order_by(User.id).with_for_update(key_share=True)
    fresh = db.session.scalars(admins.execution_options(populate_existing=True))
    if all(admin is user or is_shut_out(admin) for admin in fresh):
        raise Conflict("last_admin", Message("The only administrator cannot be removed. Make someone else one first."))
