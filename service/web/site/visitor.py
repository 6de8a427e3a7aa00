"""Who is looking at a page."""

from flask import request, session

from service.accounts.models import User
from service.accounts.sign_ins import user_signed_in_with
from service.base.errors import Unauthorised

SESSION_KEY = "sign_in"

_VISITOR = "seapost.visitor"


def visitor() -> User | None:
    if _VISITOR not in request.environ:
        token = session.get(SESSION_KEY)
        request.environ[_VISITOR] = user_signed_in_with(token) if token else None
    user: User | None = request.environ[_VISITOR]
    return user


def member() -> User:
    """The visitor, who is sent to sign in first if need be."""
    user = visitor()
    if user is None:
        raise Unauthorised("sign_in_first", "Please sign in first.")
    return user
