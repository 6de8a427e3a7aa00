"""Signing in by a mailed link, and the browser sessions that follow. Only digests are stored."""

from datetime import timedelta

from sqlalchemy import delete, select

from service.accounts.models import SignIn, SignInLink, User
from service.accounts.restrictions import expect_let_in, is_shut_out
from service.accounts.users import find_or_make_user, mark_verified, plain_address, user_at
from service.base.database import db, transactional
from service.base.errors import Unauthorised
from service.base.rate_limits import RateLimit
from service.base.runtime import now, settings
from service.base.tokens import derived_name, digest_of, random_name
from service.delivery.outbox import OutgoingMail, queue_mail

LINK_LASTS = timedelta(hours=1)
PRINTED_LINK_LASTS = timedelta(days=1)
SIGN_IN_LASTS = timedelta(days=90)

LINKS_TO_AN_ADDRESS = RateLimit("sign-in links to", most=5, per=timedelta(hours=1))
LINKS_FROM_A_CLIENT = RateLimit("sign-in links from", most=30, per=timedelta(hours=1))


@transactional
def mail_link(typed_address: str, client: str, then: str | None) -> None:
    """The caller never learns whether the address has an account, or whether a mail went."""
    address = plain_address(typed_address)
    if not LINKS_FROM_A_CLIENT.take(client):
        return
    user = user_at(address) or (find_or_make_user(address) if settings().open_signup else None)
    if user and not user.banned_at and LINKS_TO_AN_ADDRESS.take(user.id):
        _store_link(user.id, link_token_of(queue_mail("sign-in", user.id, in_reply_to=None)), LINK_LASTS, then)


def link_token_of(letter: OutgoingMail) -> str:
    return derived_name("sign-in", letter.token)


def link_url(token: str) -> str:
    return f"{settings().url}/signin/{token}"


@transactional
def printed_link(user_id: int) -> str:
    token = random_name(26)
    _store_link(user_id, token, PRINTED_LINK_LASTS, None)
    return link_url(token)


def _store_link(user_id: int, token: str, lasts: timedelta, then: str | None) -> None:
    db.session.add(SignInLink(digest=digest_of(token), user_id=user_id, expires_at=now() + lasts, goes_to=then))


def open_link(token: str) -> SignInLink:
    """Looks only, since mail scanners open every link."""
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
    return Unauthorised("bad_link", "This link has been used, or is too old. Ask for a new one.")


def user_signed_in_with(session_token: str) -> User | None:
    valid = select(User).join(SignIn).where(SignIn.digest == digest_of(session_token), SignIn.expires_at > now())
    user = db.session.scalar(valid)
    return None if user is None or is_shut_out(user) else user


@transactional
def sign_out(session_token: str) -> None:
    db.session.execute(delete(SignIn).where(SignIn.digest == digest_of(session_token)))


@transactional
def sign_out_everywhere(user_id: int) -> None:
    db.session.execute(delete(SignIn).filter_by(user_id=user_id))
    db.session.execute(delete(SignInLink).filter_by(user_id=user_id))
