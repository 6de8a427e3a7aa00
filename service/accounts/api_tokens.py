"""API tokens. A token is shown once, and only its digest is kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import bindparam, select, update

from rules.state.message import Listing, Message, plural
from service.accounts.models import ApiToken, Role, User
from service.accounts.restrictions import expect_let_in
from service.accounts.users import plain_name
from service.base.database import db, transactional
from service.base.errors import Conflict, Invalid, NotFound, Unauthorised
from service.base.runtime import now
from service.base.tokens import digest_of, random_name

MAX_TOKENS = 50
LAST_USE_PRECISION = timedelta(minutes=10)  # so that most requests need not write

# Every request runs it, so it reads plain columns and makes no objects.
_BY_DIGEST = (
    select(ApiToken.id, ApiToken.user_id, ApiToken.scopes, ApiToken.expires_at, ApiToken.last_used_at)
    .add_columns(User.role, User.is_bot, User.banned_at, User.suspended_until)
    .join(ApiToken.user)
    .where(ApiToken.digest == bindparam("digest"), ApiToken.revoked_at.is_(None))
)


@dataclass(frozen=True)
class Caller:
    user_id: int
    scopes: frozenset[str]
    token_id: int
    expires_at: datetime | None
    is_bot: bool


def scopes_of(user: User) -> list[str]:
    return _scopes_for(user.role)


def _scopes_for(role: str) -> list[str]:
    return ["read", "play"] if role == Role.PLAYER else ["read", "play", "admin"]


@transactional
def issue_token(
    user_id: int, name: str, scopes: Sequence[str] | None = None, expires_at: datetime | None = None
) -> str:
    """With no scopes named, it has all that the account may."""
    user = db.session.get_one(User, user_id)
    expect_let_in(user)
    allowed = scopes_of(user)
    if scopes is not None and not (scopes and set(scopes) <= set(allowed)):
        message = Message("A token of yours has one or more of the scopes {scopes}.", scopes=Listing(allowed))
        raise Invalid("bad_token_request", message)
    if not plain_name(name) or (expires_at and expires_at <= now()):
        raise Invalid("bad_token_request", Message("A token needs a name, and may expire only in the future."))
    if len(tokens_of(user_id)) >= MAX_TOKENS:
        raise Conflict(
            "too_many_tokens",
            plural(
                "An account has at most {count} token. Revoke one first.",
                "An account has at most {count} tokens. Revoke one first.",
                MAX_TOKENS,
            ),
        )
    token = f"seapost_{random_name(40)}"
    db.session.add(
        ApiToken(
            user=user,
            digest=digest_of(token),
            name=plain_name(name),
            scopes=[scope for scope in allowed if scopes is None or scope in scopes],
            created_at=now(),
            expires_at=expires_at,
        )
    )
    return token


def tokens_of(user_id: int) -> Sequence[ApiToken]:
    return db.session.scalars(select(ApiToken).filter_by(user_id=user_id, revoked_at=None).order_by(ApiToken.id)).all()


@transactional
def revoke_token(user_id: int, token_id: int) -> None:
    token = next((token for token in tokens_of(user_id) if token.id == token_id), None)
    if token is None:
        raise NotFound("no_such_token", Message("You have no token with this id."))
    token.revoked_at = now()


def caller_with(token: str) -> Caller:
    found = db.session.connection().execute(_BY_DIGEST, {"digest": digest_of(token)}).first()
    if found is None or (found.expires_at and found.expires_at <= now()):
        raise Unauthorised("bad_token", Message("This token is unknown, has expired or has been revoked."))
    expect_let_in(found)
    scopes = frozenset(found.scopes).intersection(_scopes_for(found.role))
    caller = Caller(found.user_id, scopes, found.id, found.expires_at, found.is_bot)
    if found.last_used_at is None or now() - found.last_used_at > LAST_USE_PRECISION:
        _note_use(found.id)
    return caller


@transactional
def _note_use(token_id: int) -> None:
    db.session.execute(update(ApiToken).filter_by(id=token_id).values(last_used_at=now()))
