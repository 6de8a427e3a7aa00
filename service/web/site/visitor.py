"""Who is looking at a page."""

from collections.abc import Mapping
from datetime import timedelta

from flask import request, session

from rules.state.message import Param
from rules.state.seats import Seat
from service.accounts.models import User
from service.accounts.sign_ins import user_signed_in_with
from service.base.errors import Unauthorised
from service.base.wording import ReaderWording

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


def words(value: Param, names: Mapping[Seat, str] | None = None, viewer: Seat | None = None) -> str:
    """As the visitor reads it."""
    user = visitor()
    return (user.wording(names, viewer) if user else ReaderWording(None, names, viewer)).text(value)


def duration(seconds: float) -> str:
    return words(timedelta(seconds=seconds))
