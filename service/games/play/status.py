"""Pausing, resuming and ending a game."""

from sqlalchemy import update

from rules.engine.hosting import placings
from rules.state.message import Message, sentences
from service.base.database import db, nudge_after_commit
from service.base.runtime import Job, now
from service.delivery.mail_types import Note
from service.delivery.outbox import queue_mail
from service.games.events import Closed, Paused, Resumed
from service.games.explaining.track_records import rating_change
from service.games.history.entrants import SeatHistory
from service.games.history.tenures import end_tenures
from service.games.loading import LoadedGame
from service.games.models import OWN_FAULTS, Ending, LeagueTable, LeftBy, PausedBy, Player, SeatResult, Status
from service.games.review.queue import queue_reviews
from service.ratings.results import rate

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
    history = SeatHistory(loaded) if loaded.game.is_contested else None
    for seat in loaded.state.seats:
        player = loaded.player_at(seat)
        db.session.add(
            SeatResult(
                game_id=loaded.game.id,
                seat=seat,
                player_id=player.id,
                place=places.get(seat),
                points=loaded.state.points(seat),
                ending=_ending_for(loaded, player, history),
            )
        )
    if history and loaded.game.rated and status == Status.FINISHED:
        rate(loaded.game.id, history.entrants())
        _tell_those_replaced(loaded)
    if loaded.game.league_id:
        db.session.execute(update(LeagueTable).filter_by(game_id=loaded.game.id).values(due_at=now()))
        nudge_after_commit(Job.LEAGUES)


def _tell_those_replaced(loaded: LoadedGame) -> None:
    """They get no result mail, and yet the game counts for them."""
    for player in loaded.game.players:
        if player.user and not player.user.is_bot and player.seat is None and player.left_by in OWN_FAULTS:
            subject = Message("A game that you left is over ({game})", game=loaded.game.title)
            change = sentences(Message("The game is over."), rating_change(loaded.game, player.user.id))
            queue_mail(Note("notice", subject, (change,)), player.user.id)


def _ending_for(loaded: LoadedGame, player: Player, history: SeatHistory | None) -> Ending:
    if player.seat not in loaded.state.in_game:
        return Ending.RESIGNED
    if history and player.left_by is None and history.has_left(player):
        return Ending.LEFT
    return _ENDINGS.get(player.left_by, Ending.PLAYED if loaded.state.winner else Ending.ABANDONED)
