"""API tokens. A token is shown once, and only its digest is kept."""

from dataclasses import dataclass

from sqlalchemy import select

from service.accounts.models import ApiToken, Role, User
from service.base.database import db, transactional
from service.base.errors import Unauthorised
from service.base.runtime import now
from service.base.tokens import digest_of, random_name


@dataclass(frozen=True)
class Caller:
    user_id: int
    scopes: frozenset[str]


def scopes_of(user: User) -> list[str]:
    return ["read", "play"] if user.role == Role.PLAYER else ["read", "play", "admin"]


@transactional
def issue_token(user_id: int, name: str) -> str:
    user = db.session.get_one(User, user_id)
    token = f"seapost_{random_name(40)}"
    db.session.add(ApiToken(user=user, digest=digest_of(token), name=name, scopes=scopes_of(user), created_at=now()))
    return token


def caller_with(token: str) -> Caller:
    found = db.session.scalar(select(ApiToken).where(ApiToken.digest == digest_of(token)))
    if found is None or found.revoked_at:
        raise Unauthorised("bad_token", "This token is unknown or has been revoked.")
    return Caller(found.user_id, frozenset(found.scopes).intersection(scopes_of(found.user)))
