"""`block` and `unblock`, and finding the person whom a command names."""

import re
from collections.abc import Iterable

from sqlalchemy import select

from rules.frame.forms import Form
from rules.language.words import normalised
from service.accounts import blocks
from service.accounts.models import User
from service.accounts.users import user_at
from service.base.database import db
from service.base.errors import Invalid
from service.games.loading import find_game
from service.games.models import Player
from service.profile.commands import Errand, Visit

_ADDRESS = re.compile(r"[<\s]*([^\s<>]{1,64}@[\w.-]*\w)>?")


def spellings_of(name: str, seat: str | None = None) -> list[str]:
    return [normalised(spelling) for spelling in (name, *name.split()[:1], *filter(None, [seat]))]


def after_name(spellings: Iterable[str], typed: str) -> str | None:
    """What follows, if the text opens with one of these names. `Bob's turn` does not."""
    for spelling in sorted(spellings, key=len, reverse=True):
        opening, rest = typed[: len(spelling)], typed[len(spelling) :]
        if normalised(opening) == spelling and not re.match(r"[\w'’@]|[.-]\w", rest):
            return rest.lstrip(" :,.;-–—")
    return None


def person_named(visit: Visit, typed: str) -> tuple[User, str] | None:
    """Someone at this table, or by address anyone who has shared a table with the visitor; and the words after."""
    if found := _ADDRESS.match(typed):
        user = user_at(found[1].lower())
        return (user, typed[found.end() :].lstrip(" :,.")) if user and have_met(visit.user.id, user.id) else None
    players = find_game(visit.game_id).players if visit.game_id else []
    readings = [
        (player.user, rest)
        for player in players
        if player.user and (rest := after_name(spellings_of(player.name, player.seat), typed)) is not None
    ]
    best = [reading for reading in readings if len(reading[1]) == min(len(rest) for _, rest in readings)]
    if len(best) > 1:
        raise Invalid("no_such_person", "That name fits more than one player. Write the colour of their seat.")
    return best[0] if best else None


def have_met(user_id: int, other_id: int) -> bool:
    mine, theirs = (select(Player.game_id).filter_by(user_id=each) for each in (user_id, other_id))
    return db.session.scalar(mine.intersect(theirs).limit(1)) is not None


def _block(visit: Visit, typed: str) -> str:
    named = person_named(visit, typed)
    if named is None:
        raise Invalid("no_such_person", "Name a player of this game, or the address of someone who invited you.")
    blocks.block(visit.user.id, named[0].id)
    return (
        f"You have blocked {named[0].name}, who is not told. You no longer get their talk or invitations. "
        f"`unblock {named[0].name}` ends that."
    )


def _unblock(visit: Visit, typed: str) -> str:
    blocked = blocks.blocked_people(visit.user.id)
    people = [user for user in blocked if after_name([normalised(user.name)], typed) == ""]
    if not people and (named := person_named(visit, typed)):
        people = [named[0]]
    if not people:
        names = ", ".join(user.name for user in blocked) or "nobody"
        raise Invalid("not_blocked", f"You have blocked no one of that name. You block {names}.")
    for user in people:
        blocks.unblock(visit.user.id, user.id)
    return f"You no longer block {people[0].name}."


ERRANDS = (
    Errand(Form("block", "block {text}", "Get no more talk or invitations from someone.", "block blue"), _block),
    Errand(Form("unblock", "unblock {text}", "Hear from them again.", "unblock blue"), _unblock),
)
