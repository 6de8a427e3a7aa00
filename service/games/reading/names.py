"""Finding the person whom a command names."""

import re
from collections.abc import Iterable

from rules.language.words import normalised
from rules.state.message import Message
from service.accounts.models import User
from service.accounts.users import user_at
from service.base.addresses import ADDRESS_IN_TEXT
from service.base.errors import Invalid
from service.games.command_set import AccountContext
from service.games.listing import have_shared_a_table
from service.games.loading import find_game

_ADDRESS = re.compile(rf"[<\s]*({ADDRESS_IN_TEXT})>?")


def spellings_of(name: str, seat: str | None = None) -> list[str]:
    return [normalised(spelling) for spelling in (name, *name.split()[:1], *filter(None, [seat]))]


def after_name(spellings: Iterable[str], typed: str) -> str | None:
    """What follows, if the text opens with one of these names. `Bob's turn` does not."""
    for spelling in sorted(spellings, key=len, reverse=True):
        opening, rest = typed[: len(spelling)], typed[len(spelling) :]
        if normalised(opening) == spelling and not re.match(r"[\w'’@]|[.-]\w", rest):
            return rest.lstrip(" :,.;-–—")
    return None


def person_named(context: AccountContext, typed: str) -> tuple[User, str] | None:
    """Someone at this table, or by address anyone who has shared a table with the writer; and the words after."""
    if found := _ADDRESS.match(typed):
        user = user_at(found[1].lower())
        return (
            (user, typed[found.end() :].lstrip(" :,."))
            if user and have_shared_a_table(context.user.id, user.id)
            else None
        )
    players = find_game(context.game_id).players if context.game_id else []
    readings = [
        (player.user, rest)
        for player in players
        if player.user and (rest := after_name(spellings_of(player.name, player.seat), typed)) is not None
    ]
    best = [reading for reading in readings if len(reading[1]) == min(len(rest) for _, rest in readings)]
    if len(best) > 1:
        raise Invalid("no_such_person", Message("That name fits more than one player. Write the colour of their seat."))
    return best[0] if best else None
