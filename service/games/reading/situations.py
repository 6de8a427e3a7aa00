"""Gathering what a reply is read against."""

from collections.abc import Sequence
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from rules.engine.hosting import decision_of
from service.base.runtime import now
from service.games.command_set import NO, command_set
from service.games.loading import LoadedGame
from service.games.models import Player
from service.games.reading.reading import Situation


@dataclass(frozen=True)
class Asked:
    """What the mail or page that is being answered put to its reader."""

    quick_replies: Sequence[str] = ()  # by letter
    yes: str | None = None  # the commands that yes stands for, if it asked one thing
    decision: str | None = None


def situation_of(loaded: LoadedGame, player: Player, asked: Asked) -> Situation:
    assert player.user is not None
    view = loaded.view(player) if loaded.has_started else None
    is_late = bool(view and player.seat and asked.decision not in (None, decision_of(view, player.seat)))
    return Situation(
        grammar=command_set().grammar,
        today=now().astimezone(ZoneInfo(player.user.timezone or "UTC")).date(),
        scenario=loaded.scenario,
        view=view,
        names=loaded.names,
        other_names=[other.name for other in loaded.game.players if other.seat is None],
        language=player.user.reads,
        is_invited=player.is_invited,
        may_move=player.may_move and not is_late,
        quick_replies=asked.quick_replies,
        yes=asked.yes,
        no=NO().command if asked.yes else None,
    )
