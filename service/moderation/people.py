"""Notes on people, and their roles."""

from rules.frame.options import unknown
from rules.state.message import Message
from service.accounts.models import Role, User
from service.accounts.restrictions import expect_another_admin
from service.base.database import db, transactional
from service.base.errors import Conflict, Forbidden, Invalid
from service.base.runtime import now
from service.moderation.models import ModeratorNote
from service.moderation.permissions import begin, expect_not_shut_out, find_row, tell

_TITLES = {Role.PLAYER: "a player", Role.MODERATOR: "a moderator", Role.ADMIN: "an administrator"}
_MAILS = {  # the subject and the first sentence
    Role.PLAYER: (Message("You are now a player"), Message("An administrator has made you a player.")),
    Role.MODERATOR: (Message("You are now a moderator"), Message("An administrator has made you a moderator.")),
    Role.ADMIN: (Message("You are now an administrator"), Message("An administrator has made you an administrator.")),
}


@transactional
def add_note(moderator_id: int, user_id: int, words: str) -> ModeratorNote:
    act = begin(moderator_id, words)
    user = find_row(User, user_id, "person")
    if user.id in act.own.accounts:
        raise Forbidden("not_yourself", "Notes on you are for other moderators.")
    act.own.expect_no_table_mate(user.id)
    note = ModeratorNote(user_id=user.id, author_id=moderator_id, words=act.reason, created_at=now())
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
    if role != Role.PLAYER:
        expect_not_shut_out(user)
    expect_another_admin(user)
    act.record("set_role", user.name, {"role": user.role}, {"role": role}, user_id=user.id)
    user.role = role
    tell(user.id, *_MAILS[Role(role)], act.reason_given)
