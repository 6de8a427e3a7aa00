"""Opening a game for a visitor who may be signed out."""

from collections.abc import Callable
from typing import TypeVar

from service.base.errors import NotFound
from service.web.site.visitor import member, visitor

T = TypeVar("T")


def admitted(look: Callable[[str, int | None], T], game_id: str) -> T:
    """Whoever is signed out is sent to sign in, whether the game is private or does not exist."""
    user = visitor()
    try:
        return look(game_id, user.id if user else None)
    except NotFound:
        member()
        raise
