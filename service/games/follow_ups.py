"""What a change to an account leaves to do in its games: one game in a transaction, so that no two games wait for
each other. The follow-ups commit with the change, so a crash loses none.
"""

import logging
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from contextvars import ContextVar
from datetime import datetime
from functools import partial
from typing import Any

from sqlalchemy import ForeignKey, Index, Select, delete, func, insert, select
from sqlalchemy.orm import Mapped, mapped_column

from service.accounts.models import User
from service.base.backoff import backoff
from service.base.database import BigId, Model, after_commit, db, nudge_after_commit, transactional
from service.base.outages import cause_of, is_outage
from service.base.queues import BATCH, Doubt, Item, Queue, attempt, work_through
from service.base.runtime import Job, now
from service.games.loading import lock_game

DONE_BEFORE_ANSWERING = 10  # so most people see the whole change at once; the worker does the rest
THREADS = 2
LONGEST_PAUSE_SWEEPS = 720

# Takes the user, and by name the `game_id` and the details. The account may have changed again, so it looks first.
Step = Callable[..., None]
_STEPS: dict[str, Step] = {}
_is_following_up = ContextVar("is_following_up", default=False)

log = logging.getLogger(__name__)


class FollowUp(Model):
    """Whoever changes one holds the lock of its user's row."""

    __tablename__ = "follow_ups"
    __table_args__ = (Index(None, "user_id", "id"),)

    id: Mapped[int] = mapped_column(BigId, primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    game_id: Mapped[str | None]
    kind: Mapped[str]
    details: Mapped[dict[str, Any]]
    due_at: Mapped[datetime]
    setbacks: Mapped[int] = mapped_column(default=0)


def follow_up(kind: str) -> Callable[[Step], Step]:
    """Declare a step. Its `kind` and the names of its details are stored, so they must not change."""
    return lambda step: _STEPS.setdefault(kind, step)


def queue_follow_ups(step: Step, user_id: int, game_ids: Iterable[str | None], **details: Any) -> None:
    """Inside the transaction of the change. None stands for a step that needs no game."""
    shared = {"user_id": user_id, "kind": _kind_of(step), "details": details, "due_at": now()}
    if rows := [shared | {"game_id": game_id} for game_id in game_ids]:
        db.session.execute(insert(FollowUp), rows)
        after_commit(f"follow-ups of {user_id}", partial(_do_the_first_few, user_id))
        nudge_after_commit(Job.FOLLOW_UPS)


def cancel_follow_ups(step: Step, user_id: int) -> None:
    """Those that a new change makes needless, so that it does not wait behind them."""
    db.session.execute(delete(FollowUp).filter_by(user_id=user_id, kind=_kind_of(step)))


def _kind_of(step: Step) -> str:
    return next(kind for kind, declared in _STEPS.items() if declared is step)


def follow_up_in(game_id: str, user_id: int) -> None:
    """For a transaction that holds this game already, so that its answer shows the change."""
    for follow_up_id in db.session.scalars(_due_for(user_id).filter_by(game_id=game_id)).all():
        _do(follow_up_id)


def do_follow_ups() -> int:
    """The worker's job."""
    return work_through(FOLLOW_UPS)


def _do_the_first_few(user_id: int) -> None:
    if _is_following_up.get():
        return  # a step has queued another
    token = _is_following_up.set(True)
    try:
        for _ in range(DONE_BEFORE_ANSWERING):
            follow_up_id = db.session.scalar(_due_for(user_id).limit(1))
            if follow_up_id is None or not attempt(FOLLOW_UPS, _do, follow_up_id):
                return
    except Exception as error:
        if not is_outage(error):
            raise
        log.warning("The follow-ups of user %s are left to the worker: %s", user_id, cause_of(error))
    finally:
        _is_following_up.reset(token)


def _due_for(user_id: int) -> Select[int]:
    return select(FollowUp.id).where(FollowUp.user_id == user_id, FollowUp.due_at <= now()).order_by(FollowUp.id)


def _due() -> list[Item[int]]:
    """People take turns, so that one with a thousand games holds up no other."""
    turn = func.row_number().over(partition_by=FollowUp.user_id, order_by=FollowUp.id)
    due = select(FollowUp.id, FollowUp.user_id, FollowUp.setbacks).where(FollowUp.due_at <= now())
    return [
        Item(follow_up_id, user_id, Doubt.SET_BACK if setbacks else Doubt.NONE)
        for follow_up_id, user_id, setbacks in db.session.execute(due.order_by(turn, FollowUp.id).limit(BATCH))
    ]


@transactional
def _do(follow_up_id: int) -> bool:
    if row := _locked(follow_up_id):
        db.session.delete(row)
        place = {"game_id": row.game_id} if row.game_id else {}
        _STEPS[row.kind](db.session.get_one(User, row.user_id), **place, **row.details)
    return True


@transactional
def _set_back(follow_up_id: int, error: Exception) -> None:
    if row := _locked(follow_up_id):
        row.due_at = now() + backoff(row.setbacks, LONGEST_PAUSE_SWEEPS)
        row.setbacks += 1


def _locked(follow_up_id: int) -> FollowUp | None:
    """None if someone else has done it."""
    this = select(FollowUp).filter_by(id=follow_up_id)
    row = db.session.scalar(this)
    if row is None:
        return None
    if row.game_id:
        lock_game(row.game_id)
    db.session.get_one(User, row.user_id, with_for_update={"key_share": True}, populate_existing=True)
    return db.session.scalar(this)


FOLLOW_UPS = Queue(Job.FOLLOW_UPS, _due, lambda: nullcontext(_do), _set_back, threads=lambda: THREADS)
