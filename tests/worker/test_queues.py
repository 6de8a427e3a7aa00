"""The one way to work a queue, on a queue that is only a list."""

import threading
from contextlib import nullcontext

import pytest
from sqlalchemy.exc import OperationalError

from service.base.queues import Doubt, Item, Queue, work_through
from service.base.runtime import Job
from tests.programs import eventually
from worker.queue_threads import queue_threads


class Errands:
    """A key that starts with `bad` fails, and one that starts with `slow` hangs until it is released."""

    def __init__(self, *items):
        self.items = list(items)
        self.begun, self.done, self.set_back = [], [], []
        self.released = threading.Event()
        self.queue = Queue(Job.INBOX, self.items.copy, lambda: nullcontext(self._do), self._set_back, lambda: 4)

    def _do(self, key):
        if any(item.key == key for item in self.items):
            self.begun.append(key)
            if key.startswith("bad"):
                raise ValueError(key)
            if key.startswith("slow"):
                self.released.wait(60)
            self._move(key, self.done)
        return True

    def _set_back(self, key, error):
        if key == "bad twice":
            raise error
        self._move(key, self.set_back)

    def _move(self, key, pile):
        self.items.remove(next(item for item in self.items if item.key == key))
        pile.append(key)


@pytest.mark.parametrize("has_threads", [False, True])
def test_an_item_that_fails_holds_up_no_other_even_if_setting_it_back_fails_too(app, has_threads):
    errands = Errands(Item("bad twice", 1), Item("bad", 2), Item("good", 2), Item("fine", 3))
    with queue_threads(app) if has_threads else nullcontext():
        work_through(errands.queue)
        eventually(lambda: len(errands.done) == 2)
    assert errands.set_back == ["bad"]


@pytest.mark.parametrize(("doubt", "share"), [(Doubt.UNTRIED, 3), (Doubt.SET_BACK, 2)])
def test_doubtful_items_that_hang_leave_threads_for_the_others(app, doubt, share):
    errands = Errands(*(Item(f"slow {number}", number, doubt) for number in range(9)))
    with queue_threads(app):
        work_through(errands.queue)
        errands.items.append(Item("good", "another lane"))
        work_through(errands.queue)
        eventually(lambda: errands.done == ["good"] and len(errands.begun) == share + 1)
        errands.released.set()
        eventually(lambda: not errands.items)
    assert len(errands.begun) == 10


def test_lanes_that_were_slow_get_only_the_share_of_those_that_are_set_back(app, monkeypatch):
    monkeypatch.setattr("worker.queue_threads.SLOW_SECONDS", -1)
    errands = Errands(*(Item(f"first {lane}", lane) for lane in range(4)))
    with queue_threads(app):
        work_through(errands.queue)
        eventually(lambda: not errands.items and "inbox" not in [each.name for each in threading.enumerate()])
        errands.items += [*(Item(f"slow {lane}", lane) for lane in range(4)), Item("good", "another lane")]
        work_through(errands.queue)
        eventually(lambda: "good" in errands.done, seconds=10)
        errands.released.set()


def test_the_items_of_a_lane_are_done_in_order(app):
    errands = Errands(Item("slow", 1), Item("second", 1), Item("other", 2))
    with queue_threads(app):
        work_through(errands.queue)
        eventually(lambda: errands.done)
        errands.released.set()
        eventually(lambda: not errands.items)
    assert errands.done == ["other", "slow", "second"]


def test_an_outage_of_the_database_is_held_against_no_item(app):
    def fail(key):
        raise OperationalError("SELECT 1", None, OSError("It is gone"))

    set_back = []
    queue = Queue(Job.INBOX, lambda: [Item(1, 1)], lambda: nullcontext(fail), lambda *why: set_back.append(why), int)
    with pytest.raises(OperationalError):
        work_through(queue)
    assert set_back == []
