"""Where held requests wait. Each keeps a thread but no database connection, and one watcher looks out for them all."""

import logging
import threading
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field
from enum import Enum

from flask import Flask, current_app, request
from flask.ctx import AppContext
from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError

from service.base.database import db
from service.base.errors import TooMany
from service.base.runtime import runtime
from service.delivery.webhooks.models import Feed
from service.games.models import Game

STEP_ASIDE = "seapost.step_aside"  # from the server: a context in which another request may work in this one's stead
TICK_SECONDS = 0.25  # between looks for what other processes have committed
REST_SECONDS = 0.02  # between looks, however fast this process commits

log = logging.getLogger(__name__)


class Count(Enum):
    """The numbers that can be waited on. Each grows only with a change that is not hidden."""

    EVENTS_OF_GAME = 1
    CHANGES_FOR_USER = 2
    VERSION_OF_GAME = 3


_KEY_AND_NUMBER = {
    Count.EVENTS_OF_GAME: (Game.id, Game.last_seq),
    Count.CHANGES_FOR_USER: (Feed.user_id, Feed.count),
    Count.VERSION_OF_GAME: (Game.id, Game.version),
}


@dataclass(frozen=True)
class Places:
    """Past `in_all` or `each_account` a request is held briefly, which its client need not notice. Then, refused."""

    in_all: int = 256
    each_account: int = 64
    brief: int = 48
    brief_seconds: float = 2


@dataclass(eq=False)
class Waiter:
    user_id: int | None  # all who are signed out count as one account
    count: Count
    key: str | int
    above: int
    has_left: Callable[[], bool]
    woken: threading.Event = field(default_factory=threading.Event)


class Waiters:
    def __init__(self, app_context: Callable[[], AppContext]) -> None:
        self.places = Places()
        self._app_context = app_context
        self._lock = threading.Lock()
        self._held: set[Waiter] = set()
        self._held_briefly: set[Waiter] = set()
        self._is_watched = False
        self._closed = threading.Event()

    @property
    def waiters(self) -> set[Waiter]:
        with self._lock:
            return self._held | self._held_briefly

    def hold(self, waiter: Waiter, seconds: float) -> None:
        """Until its count is above its mark, the seconds are up, its client leaves or the server stops."""
        seconds = self._admit(waiter, seconds)
        try:
            if not self._closed.is_set():
                waiter.woken.wait(seconds)
        finally:
            with self._lock:
                self._held.discard(waiter)
                self._held_briefly.discard(waiter)

    def close(self) -> None:
        self._closed.set()
        for waiter in self.waiters:
            waiter.woken.set()

    def _admit(self, waiter: Waiter, seconds: float) -> float:
        places = self.places
        with self._lock:
            own = sum(other.user_id == waiter.user_id for other in self._held)
            if len(self._held) < places.in_all and own < places.each_account:
                self._held.add(waiter)
            elif len(self._held_briefly) < places.brief:
                self._held_briefly.add(waiter)
                seconds = min(seconds, places.brief_seconds)
            else:
                detail = "Too many requests are being held. One `GET /updates?wait=25` waits on all of your games."
                raise TooMany("too_many_waiting", detail, retry_after=places.brief_seconds)
            if not self._is_watched:
                threading.Thread(target=self._watch, name="held-requests", daemon=True).start()
                self._is_watched = True
        runtime().committed.set()  # something may have been, since the request last looked
        return seconds

    def _watch(self) -> None:
        with self._app_context():
            committed = runtime().committed
            while self._is_still_needed():
                committed.wait(TICK_SECONDS)
                committed.clear()
                try:
                    _wake_those_with_news(self.waiters)
                except SQLAlchemyError as error:
                    log.warning("Held requests wait on, but the database does not answer: %s", error)
                    self._closed.wait(1)
                finally:
                    db.session.close()
                self._closed.wait(REST_SECONDS)

    def _is_still_needed(self) -> bool:
        with self._lock:
            self._is_watched = bool(self._held or self._held_briefly)
            return self._is_watched


def _wake_those_with_news(waiters: set[Waiter]) -> None:
    for count, (key, number) in _KEY_AND_NUMBER.items():
        if keys := {waiter.key for waiter in waiters if waiter.count == count}:
            numbers = {row[0]: row[1] for row in db.session.execute(select(key, number).where(key.in_(keys)))}
            for waiter in waiters:
                if waiter.count == count and (numbers.get(waiter.key, 0) > waiter.above or waiter.has_left()):
                    waiter.woken.set()


def waiters_of(app: Flask) -> Waiters:
    held: Waiters = app.extensions.setdefault("seapost.waiters", Waiters(app.app_context))
    return held


def hold_request_of(user_id: int | None, count: Count, key: str | int, *, above: int, seconds: float) -> None:
    """Rows that were loaded before it must be loaded again, and the right to see them checked again."""
    has_left = request.environ.get("waitress.client_disconnected", lambda: False)
    db.session.close()
    with request.environ.get(STEP_ASIDE, nullcontext)():
        waiters_of(current_app).hold(Waiter(user_id, count, key, above, has_left), seconds)
