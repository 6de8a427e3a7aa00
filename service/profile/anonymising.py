"""Taking a person's name and talk out of a game. No move holds a name, so the record still verifies."""

import re
from typing import Any

from sqlalchemy import select

from rules.state.message import Param
from rules.state.message_json import message_from_json, message_to_json
from service.base import wording
from service.base.database import db
from service.base.wording import with_params_replaced
from service.games.models import Game, LogEntry, Player

FORMER_PLAYER = wording.FORMER_PLAYER.id
SOMEONE = "Someone"
REMOVED_TALK = wording.REMOVED_TALK.id

_NAME_FIELDS = ("name", "former")
_PROSE_FIELDS = ("deed", "reason")


def forget_name(game: Game, player: Player) -> None:
    assert player.user is not None
    announcements = db.session.scalars(select(LogEntry).filter_by(game_id=game.id, line=None)).all()
    others = {other.name for other in game.players if other is not player} | {FORMER_PLAYER, SOMEONE}
    logged = {event[key] for entry in announcements for event in entry.events for key in _NAME_FIELDS if key in event}
    # The log does not say whose an outdated name was, so all of those go.
    stand_ins = dict.fromkeys(logged - others, SOMEONE)
    stand_ins |= dict.fromkeys({player.name, player.user.name} - others, FORMER_PLAYER)
    for entry in announcements:
        entry.events = [_renamed(event, stand_ins) for event in entry.events]
        if entry.speaker_id == player.user_id:
            entry.events = [said | {"name": FORMER_PLAYER, "words": REMOVED_TALK} for said in entry.events]
            entry.speaker_id = None
    game.title = _without_names(game.title, stand_ins)
    player.name = FORMER_PLAYER
    player.former_names = []
    game.version += 1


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
