"""What one running Seapost has besides its database: settings, a clock, languages, and a way to wake the worker."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum

from flask import current_app

from service.base.settings import Settings
from service.base.translations import Translations, translations_of


class Job(StrEnum):
    """The kinds of work that the worker does."""

    IMAP = "imap"
    INBOX = "inbox"
    GAMES = "games"
    FOLLOW_UPS = "follow_ups"
    SEEKS = "seeks"
    LEAGUES = "leagues"
    LEAGUE_LOBBIES = "league_lobbies"
    OUTBOX = "outbox"
    WEBHOOKS = "webhooks"
    REVIEWS = "reviews"
    PRUNING = "pruning"


def _wall_clock() -> datetime:
    return datetime.now(UTC)


def _leave_it_to_the_sweep(job: Job) -> None:
    pass


@dataclass
class Runtime:
    settings: Settings
    clock: Callable[[], datetime] = _wall_clock
    nudge: Callable[[Job], None] = _leave_it_to_the_sweep
    translations_of: Callable[[str], Translations] = translations_of
    spelled: Callable[[str, str], str] | None = None  # commands, as a language writes them
    sqlite_writer: threading.Lock = field(default_factory=threading.Lock)
    committed: threading.Event = field(default_factory=threading.Event)  # set by every commit, for held requests


def runtime() -> Runtime:
    current: Runtime = current_app.extensions["seapost"]
    return current


def settings() -> Settings:
    return runtime().settings


def now() -> datetime:
    return runtime().clock()
