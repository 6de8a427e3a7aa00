"""Finding and making accounts."""

import re

from sqlalchemy import select

from rules.state.message import Message
from service.accounts.models import Role, User
from service.accounts.restrictions import expect_unmuted
from service.base.addresses import plain_address
from service.base.database import db, transactional
from service.base.errors import Invalid
from service.base.runtime import now
from service.base.wording import one_line

MAX_NAME_LENGTH = 40


def plain_name(typed: str) -> str:
    """One short line. Double quotes go, so that no name can pass for a ready-made reply."""
    return one_line(typed[:400]).replace('"', "'")[:MAX_NAME_LENGTH].strip()


def user_at(address: str) -> User | None:
    return db.session.scalar(select(User).where(User.email == address))


def find_or_make_user(typed_address: str) -> User:
    address = plain_address(typed_address)
    user = user_at(address)
    if user is None:
        local_part = address.partition("@")[0].partition("+")[0]
        name = plain_name(re.sub(r"[._]+", " ", local_part).title()) or "Player"
        user = User(email=address, name=name, created_at=now())
        db.session.add(user)
        db.session.flush()
    return user


def choose_name(user: User, typed: str) -> None:
    if not (name := plain_name(typed)):
        raise Invalid("bad_name", Message("A name needs at least one visible character."))
    if name != user.name:
        expect_unmuted(user)  # a name is shown at every table
    user.name, user.name_is_chosen = name, True


def mark_verified(user: User) -> None:
    user.verified_at = user.verified_at or now()


@transactional
def add_user(address: str, name: str | None = None, *, admin: bool = False) -> User:
    """Make a verified account, or verify the one that the address has."""
    user = find_or_make_user(address)
    mark_verified(user)
    if name is not None:
        choose_name(user, name)
    if admin:
        user.role = Role.ADMIN
    return user
