"""Taking a person's name and talk out of a game. No move holds a name, so the record still verifies."""

import re
from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from rules.state.message import Param
from rules.state.message_json import message_from_json, message_to_json
from service.base import wording
from service.base.database import db
from service.base.wording import with_params_replaced
from service.games.events import Joined
from service.games.models import Game, LogEntry, Player

FORMER_PLAYER = wording.FORMER_PLAYER.id
SOMEONE = "Someone"
REMOVED_TALK = wording.REMOVED_TALK.id

_NAME_FIELDS = ("name", "former")
_PROSE_FIELDS = ("deed", "reason")


def forget_name(game: Game, player: Player, account_name: str) -> None:
    announcements = db.session.scalars(select(LogEntry).filter_by(game_id=game.id, line=None)).all()
    stand_ins = _stand_ins(game, player, account_name, announcements)
    for entry in announcements:
        if entry.speaker_id is None:
            entry.events = [_renamed(event, stand_ins) for event in entry.events]
        elif entry.speaker_id == player.user_id:
            entry.events = [said | {"name": FORMER_PLAYER, "words": REMOVED_TALK} for said in entry.events]
            entry.speaker_id = None
    game.title = _without_names(game.title, stand_ins)
    player.name = FORMER_PLAYER
    player.former_names = []
    game.version += 1


def _stand_ins(game: Game, player: Player, account_name: str, announcements: Sequence[LogEntry]) -> dict[str, str]:
    """What replaces each of the player's names. One that another player has had as well stays."""
    theirs = _names_of(player, announcements) | {account_name}
    kept = {FORMER_PLAYER, SOMEONE}.union(
        *(_names_of(each, announcements) for each in game.players if each is not player)
    )
    stand_ins = dict.fromkeys(theirs - kept, FORMER_PLAYER)
    # An old game has not kept former names. If they joined under one that is lost, any such name may be theirs.
    joined = {event["name"] for entry in announcements for event in entry.events if event["type"] == Joined.type}
    if player.contribution is not None and not player.replaces and joined.isdisjoint(theirs):
        stand_ins |= dict.fromkeys(joined - kept, SOMEONE)
    return stand_ins


def _names_of(player: Player, announcements: Sequence[LogEntry]) -> set[str]:
    talk = (entry for entry in announcements if player.user_id and entry.speaker_id == player.user_id)
    return {player.name, *player.former_names, *(said["name"] for entry in talk for said in entry.events)}


def _renamed(event: dict[str, Any], stand_ins: dict[str, str]) -> dict[str, Any]:
    names = {key: stand_ins.get(event[key], event[key]) for key in _NAME_FIELDS if key in event}
    return event | names | {key: _message_without_names(event[key], stand_ins) for key in _PROSE_FIELDS if key in event}


def _message_without_names(stored: Any, stand_ins: dict[str, str]) -> dict[str, Any]:
    def renamed(value: Param) -> Param:
        return _without_names(value, stand_ins) if isinstance(value, str) else value

    return message_to_json(with_params_replaced(message_from_json(stored), renamed))


def _without_names(text: str, stand_ins: dict[str, str]) -> str:
    if not stand_ins:
        return text
    names = "|".join(map(re.escape, sorted(stand_ins, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda found: stand_ins[found[0]], text)
