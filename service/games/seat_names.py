"""Keep the names at one table apart, so that no one can pass for another."""

from collections.abc import Iterable
from itertools import chain, count

from rules.language.words import normalised
from rules.state.message import Message
from service.accounts.models import User
from service.base.errors import Invalid
from service.games.listing import running_seats
from service.games.models import Membership, Player


def expect_name_free(user: User) -> None:
    for player in running_seats(user.id):
        if _is_among(user.name, _others(player, Membership.JOINED, Membership.INVITED)):
            taken = Message(
                "Someone in {game} is called {name} already. Choose another name.",
                game=player.game.title,
                name=user.name,
            )
            raise Invalid("bad_name", taken)


def name_for(player: Player) -> str:
    """Their account's name, with a number if a namesake has a seat already."""
    assert player.user is not None
    name, others = player.user.name, _others(player, Membership.JOINED)
    numbered = (f"{name} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if not _is_among(each, others))


def _others(player: Player, *standings: Membership) -> list[Player]:
    return [other for other in player.game.players if other is not player and other.standing in standings]


def _is_among(name: str, players: Iterable[Player]) -> bool:
    return any(normalised(player.name) == normalised(name) for player in players)
