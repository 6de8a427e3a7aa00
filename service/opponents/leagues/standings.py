"""A league's standings: by wins, and then by the share of each table's points."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import select

from service.base.database import db
from service.games.models import Ending, LeagueTable, Player, SeatResult
from service.opponents.leagues.models import League
from service.ratings.models import RatedResult


class Score(NamedTuple):
    """One person's, in one game. It is stored as a list."""

    wins: int = 0
    points: int = 0
    share: float = 0


@dataclass(frozen=True)
class Standing:
    id: int  # the person's
    place: int  # equals share one
    name: str
    played: int
    wins: int
    points: int
    share: float  # on average


def tables_of(league: League) -> Sequence[LeagueTable]:
    return db.session.scalars(select(LeagueTable).filter_by(league_id=league.id).order_by(LeagueTable.number)).all()


def scores_at(table: LeagueTable) -> list[Score]:
    """Only whoever saw the game through scores. What a bot or a substitute made of a seat counts for nobody."""
    results = select(SeatResult, Player.user_id).join(Player).where(SeatResult.game_id == table.game_id)
    rows = db.session.execute(results).all()
    points_in_all = sum(result.points for result, _ in rows) or 1
    scores = {
        user_id: Score(int(result.place == 1), result.points, result.points / points_in_all)
        for result, user_id in rows
        if result.ending == Ending.PLAYED
    }
    return [scores.get(person_id, Score()) for person_id in table.people]


def standings_of(league: League) -> list[Standing]:
    tables = [table for table in tables_of(league) if table.scores]
    voided = select(RatedResult.game_id).where(RatedResult.voided_at.is_not(None))
    voided_ids = set(db.session.scalars(voided.where(RatedResult.game_id.in_([table.game_id for table in tables]))))
    scores: dict[int, list[Score]] = {member.person_id: [] for member in league.joined}
    for table in tables:
        for person_id, score in zip(table.people, table.scores or (), strict=True):
            scores[person_id] += [] if table.game_id in voided_ids else [Score(*score)]
    totals = {person_id: _total(each) for person_id, each in scores.items()}
    ranks = {person_id: (total.wins, total.share) for person_id, total in totals.items()}
    standings = [
        Standing(
            member.person_id,
            1 + sum(other > ranks[member.person_id] for other in ranks.values()),
            member.person.name,
            len(scores[member.person_id]),
            *totals[member.person_id],
        )
        for member in league.joined
    ]
    return sorted(standings, key=lambda standing: standing.place)


def _total(scores: Sequence[Score]) -> Score:
    share = sum(score.share for score in scores) / max(len(scores), 1)
    return Score(sum(score.wins for score in scores), sum(score.points for score in scores), round(share, 4))
