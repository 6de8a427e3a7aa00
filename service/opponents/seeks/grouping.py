"""Which seeks fit together at one table."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from sqlalchemy import or_, select
from sqlalchemy.orm import contains_eager

from service.accounts.blocks import blocks_among
from service.accounts.models import User
from service.base.database import db
from service.base.runtime import now
from service.delivery.suppressions import suppression_of
from service.opponents.seeks.models import Seek

NEIGHBOURS = 30  # looked at above the seeker's rating, and as many below
MOST_GROUPS_TRIED = 5000


def has_stopped_mail(seek: Seek) -> bool:
    """Since making the seek, so that they would never hear of its game."""
    stop = suppression_of(seek.user.email)
    return stop is not None and stop.stopped_at is not None and stop.stopped_at >= seek.created_at


def largest_group(seek: Seek, *, with_bots: bool = False) -> list[Seek]:
    """The seek and others that all fit each other, a full table at most, with the nearest ratings first."""
    others = _neighbours(seek, with_bots)
    if len(others) + 1 < seek.players and not with_bots:
        return [seek]
    blocks = blocks_among({seek.user_id, *(other.user_id for other in others)})
    while True:
        best = [seek]
        for group in islice(_groups([seek], others, blocks), MOST_GROUPS_TRIED):
            best = max(best, group, key=len)
            if len(best) == seek.players:
                break
        absent = [other for other in best[1:] if has_stopped_mail(other)]
        if not absent:
            return best
        others = [other for other in others if other not in absent]


def _neighbours(seek: Seek, with_bots: bool) -> list[Seek]:
    """Two short walks along an index, so the cost is the same however many seeks are open."""
    fitting = (
        select(Seek)
        .filter_by(is_bot=seek.is_bot, rated=seek.rated, players=seek.players, turn_seconds=seek.turn_seconds)
        .where(Seek.user_id != seek.user_id)
        .where(Seek.reliability >= seek.least_reliability, Seek.least_reliability <= seek.reliability)
        .join(User)
        .where(User.banned_at.is_(None), or_(User.suspended_until.is_(None), User.suspended_until <= now()))
        .options(contains_eager(Seek.user))
        .limit(NEIGHBOURS)
    )
    if seek.scenario:
        fitting = fitting.where(or_(Seek.scenario.is_(None), Seek.scenario == seek.scenario))
    if with_bots:
        fitting = fitting.where(Seek.bots_at <= now())
    above = db.session.scalars(fitting.where(Seek.rating >= seek.rating).order_by(Seek.rating))
    below = db.session.scalars(fitting.where(Seek.rating < seek.rating).order_by(Seek.rating.desc()))
    alive = [other for other in (*above, *below) if other.lapses_at > now()]
    return sorted(alive, key=lambda other: (abs(other.rating - seek.rating), other.id))


def _groups(group: list[Seek], others: Sequence[Seek], blocks: Collection[frozenset[int]]) -> Iterator[list[Seek]]:
    """The group, and then each way to make it larger."""
    yield group
    fitting = [other for other in others if _fit(group[-1], other, blocks)]
    for at, other in enumerate(fitting):
        yield from _groups([*group, other], fitting[at + 1 :], blocks)


def _fit(one: Seek, other: Seek, blocks: Collection[frozenset[int]]) -> bool:
    return (
        one.user_id != other.user_id
        and frozenset((one.user_id, other.user_id)) not in blocks
        and (one.scenario == other.scenario or None in (one.scenario, other.scenario))
        and one.reliability >= other.least_reliability
        and other.reliability >= one.least_reliability
    )
