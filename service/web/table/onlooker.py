"""Letting a visitor up to a table."""

from collections.abc import Callable
from typing import TypeVar

from service.base.errors import NotFound
from service.games.announcements import Said, TalkHidden
from service.games.history import Told
from service.games.models import Player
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


def is_talk(told: Told) -> bool:
    return isinstance(told.event, Said | TalkHidden)


def may_read(player: Player | None, told: Told) -> bool:
    """Talk stays at the table."""
    return player is not None or not is_talk(told)
