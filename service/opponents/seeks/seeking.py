"""Making, listing and withdrawing a person's seeks."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select

from rules.state.message import Message, plural
from service.accounts.models import User
from service.accounts.restrictions import expect_let_in
from service.base.database import MAX_ID, db, transactional
from service.base.errors import Conflict, Invalid, NotFound, TooMany
from service.base.queues import start_after_commit
from service.base.rate_limits import RateLimit
from service.base.runtime import now
from service.games.lobby.creation import DEFAULT_TURN_SECONDS, NewGame, expect_a_share, expect_fair_clock
from service.games.models import Pace
from service.opponents.seeks.matching import SEEKS, note_standing
from service.opponents.seeks.models import SEEK_LASTS, Seek
from service.opponents.seeks.offers import OpenOffer, open_offers
from service.opponents.tables import expect_table_size, shipped_scenario, usual_table_size

MAX_SEEKS = 5
NEW_SEEKS = RateLimit("seeks", most=20, per=timedelta(days=1))


@dataclass(frozen=True)
class NewSeek:
    scenario: str | None = None  # None for any
    players: int | None = None
    turn_seconds: float = DEFAULT_TURN_SECONDS
    pace: str = Pace.ASK
    rated: bool = True
    least_reliability: float = 0
    bots_after_days: int | None = None


@dataclass(frozen=True)
class OpenSeek:
    """As its seeker sees it. It outlives the row, which a game may take at once."""

    id: int
    scenario: str | None
    players: int
    turn_seconds: float
    pace: str
    rated: bool
    least_reliability: float
    bots_at: datetime | None
    lapses_at: datetime
    offers: Sequence[OpenOffer]


@transactional
def make_seek(user_id: int, wanted: NewSeek) -> OpenSeek:
    user = db.session.get_one(User, user_id, with_for_update={"key_share": True})  # so that the limit holds
    expect_let_in(user)
    scenario = None if wanted.scenario is None else shipped_scenario(wanted.scenario)
    players = usual_table_size(scenario, 3) if wanted.players is None else wanted.players
    expect_table_size(scenario, players)
    _expect_sound(wanted)
    _expect_few(user_id)
    seek = Seek(
        user=user,
        user_id=user_id,
        scenario=wanted.scenario,
        players=players,
        turn_seconds=wanted.turn_seconds,
        pace=wanted.pace,
        rated=wanted.rated,
        least_reliability=wanted.least_reliability,
        bots_at=None if wanted.bots_after_days is None else now() + timedelta(days=wanted.bots_after_days),
        created_at=now(),
        due_at=now(),
        is_bot=user.is_bot,
    )
    note_standing(seek)
    db.session.add(seek)
    db.session.flush()
    start_after_commit(SEEKS, f"seek {seek.id}", [seek.id])
    return _as_seen(seek)


def _expect_sound(wanted: NewSeek) -> None:
    expect_fair_clock(NewGame("", turn_seconds=wanted.turn_seconds, pace=wanted.pace))
    expect_a_share(wanted.least_reliability)
    if not 0 <= (wanted.bots_after_days or 0) < SEEK_LASTS.days:
        message = Message("A seek lapses after {time}, so bots must come sooner than that.", time=SEEK_LASTS)
        raise Invalid("bad_seek", message)


def _expect_few(user_id: int) -> None:
    if len(_rows_of(user_id)) >= MAX_SEEKS:
        message = plural(
            "You can have {count} seek at a time. Withdraw one first.",
            "You can have {count} seeks at a time. Withdraw one first.",
            MAX_SEEKS,
        )
        raise Conflict("too_many_seeks", message)
    if not NEW_SEEKS.take(user_id):
        message = Message("You can make {most} seeks in a day. Try again tomorrow.", most=NEW_SEEKS.most)
        raise TooMany("too_many_new_seeks", message, retry_after=round(NEW_SEEKS.seconds_until_free(user_id)))


def seeks_of(user_id: int) -> list[OpenSeek]:
    return [_as_seen(seek) for seek in _rows_of(user_id)]


def _rows_of(user_id: int) -> Sequence[Seek]:
    return db.session.scalars(select(Seek).filter_by(user_id=user_id).order_by(Seek.id)).all()


def _as_seen(seek: Seek) -> OpenSeek:
    return OpenSeek(
        seek.id,
        seek.scenario,
        seek.players,
        seek.turn_seconds,
        seek.pace,
        seek.rated,
        seek.least_reliability,
        seek.bots_at,
        seek.lapses_at,
        open_offers(seek),
    )


@transactional
def withdraw_seek(user_id: int, seek_id: int) -> None:
    own = select(Seek).filter_by(id=min(seek_id, MAX_ID), user_id=user_id)
    seek = db.session.scalar(own.with_for_update())
    if seek is None:
        raise NotFound("no_such_seek", Message("You have no such seek. It may have found its game, or lapsed."))
    db.session.delete(seek)
