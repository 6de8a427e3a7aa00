"""Taking a person's name and talk out of a game. No move holds a name, so the record still verifies."""

import re
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select

from service.base.database import db
from service.games.announcements import Said
from service.games.models import Entry, Game, Player

FORMER_PLAYER = "Former player"
SOMEONE = "Someone"
REMOVED_TALK = "(removed)"

_NAME_FIELDS = ("name", "former")
_PROSE_FIELDS = ("deed", "reason")


def forget_name(game: Game, player: Player) -> None:
    assert player.user is not None
    announcements = db.session.scalars(select(Entry).filter_by(game_id=game.id, line=None)).all()
    others = {other.name for other in game.players if other is not player} | {FORMER_PLAYER, SOMEONE}
    logged = {event[key] for entry in announcements for event in entry.events for key in _NAME_FIELDS if key in event}
    # The log does not say whose an outdated name was, so all of those go.
    stand_ins = dict.fromkeys(logged - others, SOMEONE)
    stand_ins |= dict.fromkeys({player.name, player.user.name} - others, FORMER_PLAYER)
    eraser = _Eraser(player, stand_ins)
    for entry in announcements:
        entry.events = [eraser.event(event) for event in entry.events]
    game.title = eraser.prose(game.title)
    player.name = FORMER_PLAYER
    game.version += 1


@dataclass(frozen=True)
class _Eraser:
    player: Player
    stand_ins: dict[str, str]

    def event(self, event: dict[str, Any]) -> dict[str, Any]:
        if event["type"] == Said.type and self._is_theirs(event):
            return event | {"name": FORMER_PLAYER, "words": REMOVED_TALK}
        names = {key: self.stand_ins.get(event[key], event[key]) for key in _NAME_FIELDS if key in event}
        return event | names | {key: self.prose(event[key]) for key in _PROSE_FIELDS if key in event}

    def prose(self, text: str) -> str:
        if not self.stand_ins:
            return text
        names = "|".join(map(re.escape, sorted(self.stand_ins, key=len, reverse=True)))
        return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda found: self.stand_ins[found[0]], text)

    def _is_theirs(self, said: dict[str, Any]) -> bool:
        if said["seat"] and self.player.seat:
            is_their_name = said["name"] == self.player.name or said["name"] in self.stand_ins
            return said["seat"] == self.player.seat and is_their_name
        return self.stand_ins.get(said["name"]) == FORMER_PLAYER
