"""Rating a result once, voiding one, and working all ratings out again."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import selectinload

from service.accounts.models import User
from service.base.database import db, transactional
from service.base.locks import lock_until_commit
from service.base.runtime import now
from service.ratings.models import RatedResult, Rating, RatingChange
from service.ratings.scale import Placing, Skill, skills_after

FEWEST_PEOPLE = 2
RESULTS_IN_A_BATCH = 500

_LOCK = "ratings"


class Entrant(NamedTuple):
    user_id: int
    place: int
    is_substitute: bool = False
    gave_up: bool = False
    cards_given: Mapping[int, int] = {}


def result_of(game_id: str) -> RatedResult | None:
    return db.session.scalar(select(RatedResult).filter_by(game_id=game_id))


def has_standing_result(game_id: str) -> bool:
    result = result_of(game_id)
    return result is not None and result.voided_at is None


def latest_skill(user_id: int) -> Skill:
    changes = select(RatingChange.mu, RatingChange.sigma).filter_by(person_id=user_id)
    latest = db.session.execute(changes.order_by(RatingChange.result_id.desc()).limit(1)).first()
    return Skill(*latest) if latest else Skill()


def rate(game_id: str, entrants: Sequence[Entrant]) -> None:
    """Inside the transaction that ends the game."""
    lock_until_commit(_LOCK)
    if len(entrants) < FEWEST_PEOPLE or result_of(game_id):
        return
    entrants = sorted(entrants, key=lambda entrant: entrant.user_id)
    skills = {entrant.user_id: latest_skill(entrant.user_id) for entrant in entrants}
    changes = [
        RatingChange(
            person_id=entrant.user_id,
            place=1 + sum(other.place < entrant.place for other in entrants),
            is_substitute=entrant.is_substitute,
            gave_up=entrant.gave_up,
            cards_given={str(other): cards for other, cards in entrant.cards_given.items()},
        )
        for entrant in entrants
    ]
    result = RatedResult(game_id=game_id, created_at=now(), changes=changes)
    _work_out(result, skills)
    db.session.add(result)
    _publish(skills)


def void(result: RatedResult) -> None:
    """Every later result is rated again, as if this one had never been."""
    lock_until_commit(_LOCK)
    result.voided_at = now()
    skills: dict[int, Skill] = {}
    moved = {change.person_id for change in result.changes}
    for later in _results_from(result.id):
        if any(change.person_id in moved for change in later.changes):
            for change in later.changes:
                skills.setdefault(change.person_id, change.before)
                moved.add(change.person_id)
            _work_out(later, skills)
    _publish(skills)


@transactional
def rate_all_again() -> int:
    """From the placings alone. Returns how many results that was."""
    lock_until_commit(_LOCK)
    skills: dict[int, Skill] = {}
    count = 0
    for result in _results_from(0):
        for change in result.changes:
            skills.setdefault(change.person_id, Skill())
        _work_out(result, skills)
        count += 1
    _publish(skills)
    return count


def _results_from(first_id: int) -> Iterator[RatedResult]:
    batch = select(RatedResult).options(selectinload(RatedResult.changes)).order_by(RatedResult.id)
    batch = batch.limit(RESULTS_IN_A_BATCH).execution_options(populate_existing=True)
    db.session.flush()
    while results := db.session.scalars(batch.where(RatedResult.id >= first_id)).all():
        yield from results
        db.session.flush()
        first_id = results[-1].id + 1


def _work_out(result: RatedResult, skills: dict[int, Skill]) -> None:
    """`skills` are those before the result, and become those after it."""
    placings = [Placing(skills[each.person_id], each.place, each.is_substitute) for each in result.changes]
    afterwards = [placing.skill for placing in placings] if result.voided_at else skills_after(placings)
    for change, placing, after in zip(result.changes, placings, afterwards, strict=True):
        change.mu_before, change.sigma_before = placing.skill
        change.mu, change.sigma = skills[change.person_id] = after


def _publish(skills: Mapping[int, Skill]) -> None:
    standing = select(func.count()).select_from(RatingChange).join(RatedResult).where(RatedResult.voided_at.is_(None))
    for user_id, skill in skills.items():
        user, row = db.session.get_one(User, user_id), db.session.get(Rating, user_id, populate_existing=True)
        games = db.session.scalar(standing.where(RatingChange.person_id == user_id))
        if games and not user.is_deleted:
            row = row or Rating(user_id=user_id, is_bot=user.is_bot)
            row.rating, row.games = skill.rating, games
            db.session.add(row)
        elif row:
            db.session.delete(row)
