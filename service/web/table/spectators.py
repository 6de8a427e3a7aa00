"""Letting a visitor up to a table."""

from collections.abc import Callable
from typing import TypeVar

from service.base.errors import NotFound
from service.games.events import Said, TalkHidden
from service.games.history.log import LoggedEvent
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


def is_talk(logged: LoggedEvent) -> bool:
    return isinstance(logged.event, Said | TalkHidden)


def may_read(player: Player | None, logged: LoggedEvent) -> bool:
    """Talk stays at the table."""
    return player is not None or not is_talk(logged)
