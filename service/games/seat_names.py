"""Keep the names at one table apart, so that no one can pass for another."""

from collections.abc import Iterable
from itertools import chain, count

from rules.language.words import normalised
from rules.state.message import Message
from service.accounts.models import User
from service.games.listing import running_seats
from service.games.models import Membership, Player


def name_for(player: Player) -> str:
    """Their account's name, with a number if a namesake has a seat already."""
    assert player.user is not None
    name, others = player.user.name, _others(player)
    numbered = (f"{name} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if not _is_among(each, others))


def namesake_warning(user: User) -> Message | None:
    """A name is never refused for this, since two people may well swap names one after the other."""
    for player in running_seats(user.id):
        if _is_among(user.name, _others(player)):
            return Message(
                "Someone in {game} is called {name} already, so there you get a number after it.",
                game=player.game.title,
                name=user.name,
            )
    return None


def _others(player: Player) -> list[Player]:
    return [other for other in player.game.players if other is not player and other.standing == Membership.JOINED]


def _is_among(name: str, players: Iterable[Player]) -> bool:
    return any(normalised(player.name) == normalised(name) for player in players)
