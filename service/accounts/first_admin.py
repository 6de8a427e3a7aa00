"""How a new Seapost gets its first administrator: by a link that `seapost up` prints until there is one."""

import hmac

from sqlalchemy import select

from rules.state.message import Message
from service.accounts.models import Role, User
from service.accounts.sign_ins import start_session
from service.accounts.users import add_user
from service.base.database import db, transactional
from service.base.errors import Unauthorised
from service.base.heartbeats import beat
from service.base.runtime import settings
from service.base.tokens import derived_name


def _token() -> str | None:
    has_admin = db.session.scalar(select(User.id).filter_by(role=Role.ADMIN).limit(1)) is not None
    return None if has_admin else derived_name("first administrator")


def first_admin_link() -> str | None:
    token = _token()
    return token and f"{settings().url}/signin/first/{token}"


def expect_first_admin_link(token: str) -> None:
    expected = _token()
    if expected is None or not hmac.compare_digest(token.encode(), expected.encode()):
        raise Unauthorised(
            "bad_link", Message("This link works only until there is an administrator. Sign in by mail.")
        )


@transactional
def become_first_admin(token: str, address: str) -> str:
    """Returns the token of a session."""
    beat("first administrator")  # its row lock keeps two from being first
    expect_first_admin_link(token)
    return start_session(add_user(address, admin=True))
