"""The one way to work a queue: an item that fails or is slow is set back on its own, and holds up no other.

In a worker, a queue has a few threads, and doubtful items get only some of them. Anywhere else its items are done in
the caller's thread.
"""

import logging
from collections.abc import Callable, Hashable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from enum import IntEnum
from typing import Generic, TypeVar

from flask import current_app

from service.base.database import after_commit, db, nudge_after_commit
from service.base.outages import cause_of, is_outage
from service.base.runtime import Job

BATCH = 50
HAND_OVER = "seapost.queue_threads"  # among the app's extensions, while a worker runs

Key = TypeVar("Key", bound=Hashable)

log = logging.getLogger(__name__)


class Doubt(IntEnum):
    """How many quarters of a queue's threads are kept from an item."""

    NONE = 0
    UNTRIED = 1  # of a kind that is often slow
    SET_BACK = 2


@dataclass(frozen=True)
class Item(Generic[Key]):
    key: Key
    lane: Hashable  # the items of one lane are done one at a time, in order
    doubt: Doubt = Doubt.NONE


@dataclass(frozen=True)
class Queue(Generic[Key]):
    """`worker` gives a thread the function that does an item, and may keep a connection open for it.

    That function claims the item before it loads anything large, and returns False if another worker has it. An item
    that it has done must not be due again as it was. If it raises, `set_back` is called.
    """

    job: Job
    due: Callable[[], Sequence[Item[Key]]]
    worker: Callable[[], AbstractContextManager[Callable[[Key], bool]]]
    set_back: Callable[[Key, Exception], None]
    threads: Callable[[], int]


def work_through(queue: Queue[Key]) -> int:
    """Do a batch, and return how many items that was. In a worker, only hand it to the threads, and return 0."""
    if hand_over := current_app.extensions.get(HAND_OVER):
        hand_over(queue)
        return 0
    done, left_to_others = 0, set()
    look_afresh()
    with queue.worker() as work:
        for item in queue.due():
            if item.lane not in left_to_others and attempt(queue, work, item.key):
                done += 1
            else:
                left_to_others.add(item.lane)
    return done


def start_after_commit(queue: Queue[Key], name: str, keys: Sequence[Key]) -> None:
    """Do these items before the caller answers, so that its answer can show them. The worker does what is left."""

    def do_them() -> None:
        try:
            with queue.worker() as work:
                for key in keys:
                    attempt(queue, work, key)
        except Exception as error:
            if not is_outage(error):
                raise
            log.warning("The items of %s are left to the worker: %s", name, cause_of(error))

    after_commit(name, do_them)
    nudge_after_commit(queue.job)


def attempt(queue: Queue[Key], work: Callable[[Key], bool], key: Key) -> bool:
    """Returns False if the item is still due as it was."""
    look_afresh()
    try:
        return work(key)
    except Exception as error:
        if is_outage(error):
            raise  # the database's trouble is not the item's, and the next sweep tries again
        log.exception("Item %s of the queue `%s` failed, and is set back", key, queue.job)
        fault = error
    look_afresh()
    try:
        queue.set_back(key, fault)
    except Exception as error:
        if is_outage(error):
            raise
        log.exception("Item %s of the queue `%s` could not be set back", key, queue.job)
        return False
    return True


def look_afresh() -> None:
    db.session.rollback()
    db.session.expire_all()
