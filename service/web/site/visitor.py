"""Who is looking at a page."""

from collections.abc import Callable
from typing import TypeVar

from flask import flash, request, session

from rules.state.message import Message
from service.accounts.models import User
from service.accounts.restrictions import why_shut_out
from service.accounts.sign_ins import owner_of_session, user_signed_in_with
from service.base.errors import NotFound, Unauthorised
from service.base.templating import words

SESSION_KEY = "sign_in"

_VISITOR = "seapost.visitor"

T = TypeVar("T")


def visitor() -> User | None:
    if _VISITOR not in request.environ:
        token = session.get(SESSION_KEY)
        request.environ[_VISITOR] = user_signed_in_with(token) if token else None
    user: User | None = request.environ[_VISITOR]
    return user


def why_signed_out() -> Message | None:
    """For a visitor whose session would work but for a suspension."""
    token = session.get(SESSION_KEY)
    user = owner_of_session(token) if token and visitor() is None else None
    return why_shut_out(user) if user else None


def visitor_id() -> int | None:
    user = visitor()
    return user.id if user else None


def member() -> User:
    """The visitor, who is sent to sign in first if need be."""
    user = visitor()
    if user is None:
        raise Unauthorised("sign_in_first", Message("Please sign in first."))
    return user


def find_or_sign_in(find: Callable[[str, int | None], T], game_id: str) -> T:
    """Whoever is signed out is sent to sign in, whether the game is private or does not exist."""
    try:
        return find(game_id, visitor_id())
    except NotFound:
        member()
        raise


def flash_message(message: Message, category: str = "message") -> None:
    """Show it on the visitor's next page."""
    flash(words(message), category)
