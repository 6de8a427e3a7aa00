"""How a person has played: their games and wins, how reliable they are, and how soon they reply."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from sqlalchemy import func, select

from service.base.database import db
from service.games.clocks.clock import Punctuality
from service.games.events import Closed
from service.games.models import OWN_FAULTS, Ending, Game, LogEntry, Player, SeatResult, Status, Tenure
from service.ratings.lists import rating_of

RECENT_GAMES = 20
WEIGHT_OF_THE_GAME_BEFORE = 0.85
DECISIONS_ON_CREDIT = 10  # with one game seen through, so that one slip does not ruin a newcomer
SEEN_THROUGH = {Ending.PLAYED: 1.0, Ending.RESIGNED: 0.5, Ending.LEFT: 0.0}


@dataclass(frozen=True)
class TrackRecord:
    games: int
    wins: int
    rating: int | None
    provisional: bool
    reliability: float
    reply_seconds: float | None


@dataclass(frozen=True)
class _Conduct:
    """In one game."""

    punctuality: Punctuality
    is_substitute: bool
    seen_through: float | None  # None while it runs, or if its end was not the person's doing


def track_record_of(user_id: int) -> TrackRecord:
    theirs = select(SeatResult.place, SeatResult.ending).join(Player).where(Player.user_id == user_id)
    results = theirs.where(SeatResult.place.is_not(None)).subquery()
    is_win = (results.c.place == 1) & (results.c.ending == Ending.PLAYED)
    games, wins = db.session.execute(select(func.count(), func.count().filter(is_win)).select_from(results)).one()
    clocks = select(Player.clock).where(Player.user_id == user_id, Player.contribution.is_not(None))
    recent = db.session.scalars(clocks.order_by(Player.id.desc()).limit(RECENT_GAMES))
    replies = [seconds for clock in recent for seconds in clock.punctuality.replies]
    rating = rating_of(user_id)
    return TrackRecord(
        games,
        wins,
        rating.rating if rating else None,
        rating is None or rating.is_provisional,
        reliability_of(user_id),
        median(replies) if replies else None,
    )


def reliability_of(user_id: int) -> float:
    """The share of decisions made in time, times that of games seen through."""
    in_time = decisions = float(DECISIONS_ON_CREDIT)
    seen_through = ended = 1.0
    for age, conduct in enumerate(_recent_conduct(user_id)):
        weight = WEIGHT_OF_THE_GAME_BEFORE**age
        # Taking over a seat earns the newcomer's credit once more, unless it is given up again.
        credit = weight if conduct.is_substitute and conduct.seen_through in (None, 1) else 0
        in_time += weight * conduct.punctuality.in_time + credit * DECISIONS_ON_CREDIT
        decisions += weight * conduct.punctuality.decisions + credit * DECISIONS_ON_CREDIT
        seen_through += weight * (conduct.seen_through or 0) + credit
        ended += weight * (conduct.seen_through is not None) + credit
    return round(in_time / decisions * seen_through / ended, 2)


def _recent_conduct(user_id: int) -> Sequence[_Conduct]:
    """The latest first. Against bots alone a person keeps nobody waiting, so those games do not count."""
    with_others = select(Tenure.player_id).where(
        Tenure.game_id == Player.game_id, Tenure.player_id != Player.id, Tenure.bot.is_(None)
    )
    has_held_a_seat = select(Tenure.player_id).where(Tenure.player_id == Player.id)
    seats = (
        select(Player, Game.status, SeatResult.ending)
        .join_from(Player, Game)
        .outerjoin(SeatResult, SeatResult.player_id == Player.id)
        .where(Player.user_id == user_id, has_held_a_seat.exists(), with_others.exists())
    )
    return [
        _Conduct(player.clock.punctuality, bool(player.replaces), _seen_through(player, status, ending))
        for player, status, ending in db.session.execute(seats.order_by(Player.id.desc()).limit(RECENT_GAMES))
    ]


def _seen_through(player: Player, status: str, ending: str | None) -> float | None:
    if player.left_by in OWN_FAULTS:
        return None if status == Status.ABANDONED and _was_last_to_go(player) else 0
    return SEEN_THROUGH.get(Ending(ending)) if ending else None


def _was_last_to_go(player: Player) -> bool:
    """Whoever is left alone with bots may go too, which closes the game."""
    latest = db.session.scalar(select(func.max(Tenure.first_seq)).filter_by(player_id=player.id)) or 0
    following = db.session.get(LogEntry, (player.game_id, latest + 1))
    return following is not None and following.events[0]["type"] == Closed.type
