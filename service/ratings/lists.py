"""Reading ratings: the list, and one person's history."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import literal, select, tuple_

from service.accounts.models import User
from service.base.database import db
from service.base.paging import Page, page_of
from service.ratings.models import RatedResult, Rating, RatingChange
from service.ratings.results import latest_skill

LONGEST_HISTORY = 200


@dataclass(frozen=True)
class Ranked:
    id: int
    name: str
    rating: int
    games: int
    provisional: bool


@dataclass(frozen=True)
class Step:
    """What one result did to a person's rating."""

    game_id: str
    at: datetime
    place: int
    before: int
    after: int


def rating_of(user_id: int) -> Rating | None:
    return db.session.get(Rating, user_id)


def ranking(after: int = 0, size: int = 50, *, of_bots: bool = False) -> Page[Ranked]:
    """Best first. The cursor is the id of the last person shown, so that a late page costs no more than the first."""
    listed = select(Rating, User.name).join(User).where(Rating.is_bot == of_bots, User.banned_at.is_(None))
    if after:
        last_shown = tuple_(literal(latest_skill(after).rating), literal(after))
        listed = listed.where(tuple_(Rating.rating, Rating.user_id) < last_shown)
    rows = db.session.execute(listed.order_by(Rating.rating.desc(), Rating.user_id.desc()).limit(size + 1))
    ranked = [Ranked(row.user_id, name, row.rating, row.games, row.is_provisional) for row, name in rows]
    return page_of(ranked, size, lambda each: each.id)


def history_of(user_id: int) -> list[Step]:
    """Their latest results that stand, oldest first."""
    theirs = select(RatingChange, RatedResult).join(RatedResult).where(RatingChange.person_id == user_id)
    latest = theirs.where(RatedResult.voided_at.is_(None)).order_by(RatingChange.result_id.desc())
    return [
        Step(result.game_id, result.created_at, change.place, change.before.rating, change.after.rating)
        for change, result in reversed(db.session.execute(latest.limit(LONGEST_HISTORY)).all())
    ]
