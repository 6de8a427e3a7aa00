"""Signing in by a mailed link, and the browser sessions that follow. Only digests are stored."""

from datetime import timedelta

from sqlalchemy import delete, select

from rules.state.message import Message
from service.accounts.models import SignIn, SignInLink, User
from service.accounts.restrictions import expect_let_in, is_shut_out
from service.accounts.users import mark_verified
from service.base.database import db, transactional
from service.base.errors import Unauthorised
from service.base.runtime import now, settings
from service.base.tokens import digest_of, random_name

PRINTED_LINK_LASTS = timedelta(days=1)
SIGN_IN_LASTS = timedelta(days=90)


def link_url(token: str) -> str:
    return f"{settings().url}/signin/{token}"


@transactional
def printed_link(user_id: int) -> str:
    token = random_name(26)
    store_link(user_id, token, PRINTED_LINK_LASTS, None)
    return link_url(token)


def store_link(user_id: int, token: str, lasts: timedelta, then: str | None) -> None:
    db.session.add(SignInLink(digest=digest_of(token), user_id=user_id, expires_at=now() + lasts, goes_to=then))


def open_link(token: str) -> SignInLink:
    """Check the link without using it up, since mail scanners open every link."""
    link = db.session.get(SignInLink, digest_of(token))
    if link is None or link.expires_at <= now():
        raise _spent()
    return link


@transactional
def use_link(token: str) -> tuple[str, str | None]:
    """Returns the new session's token, and where the person wanted to go."""
    fresh = delete(SignInLink).where(SignInLink.digest == digest_of(token), SignInLink.expires_at > now())
    used = db.session.execute(fresh.returning(SignInLink.user_id, SignInLink.goes_to)).first()
    if used is None:
        raise _spent()
    return start_session(db.session.get_one(User, used.user_id)), used.goes_to


def start_session(user: User) -> str:
    expect_let_in(user)
    mark_verified(user)
    session_token = random_name(40)
    db.session.add(SignIn(digest=digest_of(session_token), user_id=user.id, expires_at=now() + SIGN_IN_LASTS))
    return session_token


def _spent() -> Unauthorised:
    return Unauthorised("bad_link", Message("This link has been used, or is too old. Ask for a new one."))


def user_signed_in_with(session_token: str) -> User | None:
    user = owner_of_session(session_token)
    return None if user is None or is_shut_out(user) else user


def owner_of_session(session_token: str) -> User | None:
    """Even if they are suspended."""
    valid = select(User).join(SignIn).where(SignIn.digest == digest_of(session_token), SignIn.expires_at > now())
    return db.session.scalar(valid)


@transactional
def sign_out(session_token: str) -> None:
    db.session.execute(delete(SignIn).where(SignIn.digest == digest_of(session_token)))


@transactional
def sign_out_everywhere(user_id: int) -> None:
    db.session.execute(delete(SignIn).filter_by(user_id=user_id))
    db.session.execute(delete(SignInLink).filter_by(user_id=user_id))
