"""Pausing, resuming and ending a game."""

from rules.engine.hosting import placings
from rules.state.message import Message
from service.base.database import db
from service.base.runtime import now
from service.games.events import Closed, Paused, Resumed
from service.games.history.tenures import end_tenures
from service.games.loading import LoadedGame
from service.games.models import Ending, LeftBy, PausedBy, Player, SeatResult, Status
from service.games.review.queue import queue_reviews

NO_PERSON_LEFT = Message("no person has a seat any more")
_ENDINGS: dict[str | None, Ending] = {
    LeftBy.CHOICE: Ending.LEFT,
    LeftBy.TIMEOUTS: Ending.TIMED_OUT,
    LeftBy.MODERATOR: Ending.REMOVED,
    LeftBy.SUSPENSION: Ending.REMOVED,
}


def pause(loaded: LoadedGame, by: PausedBy, reason: Message) -> None:
    loaded.game.status, loaded.game.paused_by = Status.PAUSED, by
    loaded.announce(Paused(reason))


def resume(loaded: LoadedGame, name: str) -> None:
    loaded.game.status, loaded.game.paused_by = Status.PLAYING, None
    for player in loaded.players:
        player.wants_pause_at = None
    loaded.announce(Resumed(name))


def close(loaded: LoadedGame, reason: Message) -> None:
    """End a game with no winner."""
    loaded.announce(Closed(reason))
    _end(loaded, Status.ABANDONED)


def end_if_over(loaded: LoadedGame) -> None:
    if loaded.state.winner:
        _end(loaded, Status.FINISHED)
    elif not loaded.people_in_game:
        close(loaded, NO_PERSON_LEFT)


def _end(loaded: LoadedGame, status: Status) -> None:
    loaded.game.status, loaded.game.finished_at = status, now()
    if not loaded.has_started:
        return
    end_tenures(loaded)
    queue_reviews(loaded)
    places = placings(loaded.state) if status == Status.FINISHED else {}
    for seat in loaded.state.seats:
        player = loaded.player_at(seat)
        db.session.add(
            SeatResult(
                game_id=loaded.game.id,
                seat=seat,
                player_id=player.id,
                place=places.get(seat),
                points=loaded.state.points(seat),
                ending=_ending_for(loaded, player),
            )
        )


def _ending_for(loaded: LoadedGame, player: Player) -> Ending:
    if player.seat not in loaded.state.in_game:
        return Ending.RESIGNED
    return _ENDINGS.get(player.left_by, Ending.PLAYED if loaded.state.winner else Ending.ABANDONED)
