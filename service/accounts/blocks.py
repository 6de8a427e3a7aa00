"""Whom a person has blocked."""

from collections.abc import Collection, Sequence

from sqlalchemy import delete, select

from rules.state.message import Message, plural
from service.accounts.models import Block, User
from service.base.database import db, transactional
from service.base.errors import Conflict, Forbidden, NotFound
from service.base.runtime import now

MAX_BLOCKS = 500


def blocked_by(user_id: int) -> set[int]:
    return set(db.session.scalars(select(Block.blocked_id).filter_by(user_id=user_id)))


def blocks_among(user_ids: Collection[int]) -> set[frozenset[int]]:
    """The pairs in which one has blocked the other."""
    blocks = select(Block.user_id, Block.blocked_id).where(Block.user_id.in_(user_ids), Block.blocked_id.in_(user_ids))
    return set(map(frozenset, db.session.execute(blocks)))


def blocked_people(user_id: int) -> Sequence[User]:
    blocked = select(User).join(Block, Block.blocked_id == User.id).where(Block.user_id == user_id)
    return db.session.scalars(blocked.order_by(User.name, User.id)).all()


@transactional
def block(user_id: int, other_id: int) -> None:
    if other_id == user_id:
        raise Forbidden("not_yourself", Message("You cannot block yourself."))
    blocked = blocked_by(user_id)
    if other_id in blocked:
        return
    if len(blocked) >= MAX_BLOCKS:
        raise Conflict(
            "too_many_blocks",
            plural(
                "You can block at most {count} person. Unblock someone first.",
                "You can block at most {count} people. Unblock someone first.",
                MAX_BLOCKS,
            ),
        )
    db.session.add(Block(user_id=user_id, blocked_id=other_id, created_at=now()))


@transactional
def unblock(user_id: int, other_id: int) -> None:
    if other_id not in blocked_by(user_id):
        raise NotFound("not_blocked", Message("You have not blocked this person."))
    db.session.execute(delete(Block).filter_by(user_id=user_id, blocked_id=other_id))
