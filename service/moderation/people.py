"""Notes on people, and their roles."""

from sqlalchemy import select

from rules.frame.options import unknown
from service.accounts.models import Role, User
from service.accounts.restrictions import is_shut_out
from service.base.database import db, transactional
from service.base.errors import Conflict, Forbidden, Invalid
from service.base.runtime import now
from service.moderation.models import Note
from service.moderation.permissions import begin, find_row, tell

_TITLES = {Role.PLAYER: "a player", Role.MODERATOR: "a moderator", Role.ADMIN: "an administrator"}


@transactional
def add_note(moderator_id: int, user_id: int, words: str) -> Note:
    act = begin(moderator_id, words)
    user = find_row(User, user_id, "person")
    note = Note(user_id=user.id, author_id=moderator_id, words=act.reason, created_at=now())
    db.session.add(note)
    act.record("add_note", user.name, user_id=user.id)
    return note


@transactional
def set_role(moderator_id: int, user_id: int, role: str, reason: str) -> None:
    act = begin(moderator_id, reason)
    if act.moderator.role != Role.ADMIN:
        raise Forbidden("not_an_administrator", "Only an administrator can change a role.")
    if role not in tuple(Role):
        raise Invalid("bad_role", unknown("role", role, tuple(Role)))
    user, title = find_row(User, user_id, "person"), _TITLES[Role(role)]
    if user.role == role:
        raise Conflict("same_role", f"{user.name} is {title} already.")
    if role != Role.PLAYER and is_shut_out(user):
        raise Conflict("sanction_in_force", f"{user.name} is suspended or banned. Lift that first.")
    expect_another_admin(user)
    act.record("set_role", user.name, {"role": user.role}, {"role": role}, user_id=user.id)
    user.role = role
    paragraphs = [f"An administrator has made you {title}.", f"The reason: {act.reason}"]
    tell(user.id, f"You are now {title}", paragraphs)


def expect_another_admin(user: User) -> None:
    """Before `user` stops being able to act as one. The lock keeps two from removing each other at once."""
    if user.role != Role.ADMIN:
        return
    admins = select(User).filter_by(role=Role.ADMIN).order_by(User.id).with_for_update()
    fresh = db.session.scalars(admins.execution_options(populate_existing=True))
    if all(admin is user or is_shut_out(admin) for admin in fresh):
        raise Conflict("last_admin", "The last administrator cannot be removed. Name another one first.")
