"""The queue of seeks. Each is looked at when it is made, and again from time to time, until it is seated or lapses."""

from collections.abc import Sequence
from contextlib import nullcontext
from datetime import timedelta

from sqlalchemy import select

from rules.bots.roster import BEST_BOT
from rules.state.message import Message
from service.accounts.restrictions import is_shut_out
from service.base.backoff import backoff
from service.base.database import db, transactional
from service.base.queues import BATCH, Doubt, Item, Queue, work_through
from service.base.runtime import Job, now
from service.delivery.mail_types import Note, QuickReply
from service.games.history.track_records import reliability_of
from service.games.lobby.creation import NewGame
from service.games.lobby.matched_games import Entry, start_matched_game
from service.opponents.notes import write_note
from service.opponents.seeks.grouping import has_stopped_mail, largest_group
from service.opponents.seeks.models import SEEK_LASTS, Seek
from service.opponents.seeks.offers import offer_a_seat
from service.opponents.tables import first_scenario_for
from service.ratings.results import FEWEST_PEOPLE, latest_skill

BETWEEN_LOOKS = timedelta(minutes=15)  # a new seek finds the others at once; this is for new tables and lifted blocks
LONGEST_PAUSE_SWEEPS = 720


def match_seeks() -> int:
    """The worker's job."""
    return work_through(SEEKS)


def note_standing(seek: Seek) -> None:
    seek.rating, seek.reliability = latest_skill(seek.user_id).rating, reliability_of(seek.user_id)


def _due() -> list[Item[int]]:
    due = select(Seek.id, Seek.setbacks).where(Seek.due_at <= now()).order_by(Seek.due_at).limit(BATCH)
    return [
        Item(seek_id, seek_id, Doubt.SET_BACK if setbacks else Doubt.NONE)
        for seek_id, setbacks in db.session.execute(due)
    ]


@transactional
def _look_at(seek_id: int) -> bool:
    """If another worker takes one of the group first, the seek stays due, and is looked at again."""
    seek = db.session.get(Seek, seek_id)
    if seek is None or seek.due_at > now():
        return True
    is_over = seek.lapses_at <= now() or has_stopped_mail(seek)
    is_open = not (is_over or is_shut_out(seek.user))
    group = _table_for(seek) if is_open else []
    if not _lock(group or [seek]) or _standing_has_changed(group or [seek]):
        return True
    if group:
        _seat(group)
    elif is_over:
        _lapse(seek)
    else:
        if is_open:
            offer_a_seat(seek)
        alarms = (now() + BETWEEN_LOOKS, seek.lapses_at, seek.bots_at)
        seek.due_at, seek.setbacks = min(alarm for alarm in alarms if alarm and alarm > now()), 0
    return True


def _table_for(seek: Seek) -> list[Seek]:
    group = largest_group(seek)
    if len(group) == seek.players:
        return group
    if seek.bots_at is None or seek.bots_at > now():
        return []
    group = largest_group(seek, with_bots=True)
    return group if len(group) >= FEWEST_PEOPLE or not seek.rated else []


def _lock(seeks: Sequence[Seek]) -> bool:
    """Whether they are all still open. In the order of their ids, so that two workers never wait for each other."""
    rows = select(Seek.id).where(Seek.id.in_([seek.id for seek in seeks])).order_by(Seek.id).with_for_update()
    return len(db.session.scalars(rows).all()) == len(seeks)


def _standing_has_changed(seeks: Sequence[Seek]) -> bool:
    """Someone may have walked out of a game since the last look."""
    before = [seek.reliability for seek in seeks]
    for seek in seeks:
        note_standing(seek)
    return before != [seek.reliability for seek in seeks]


def _seat(group: Sequence[Seek]) -> None:
    group = sorted(group, key=lambda seek: seek.id)
    first, usual = group[0], first_scenario_for(group[0].players)
    assert usual is not None
    wanted = NewGame(
        next((seek.scenario for seek in group if seek.scenario), usual.slug),
        bots=[BEST_BOT] * (first.players - len(group)),
        turn_seconds=first.turn_seconds,
        rated=first.rated,
        least_reliability=max(seek.least_reliability for seek in group),
        among_strangers=True,
    )
    for seek in group:
        db.session.delete(seek)
    start_matched_game([Entry(seek.user, seek.pace) for seek in group], wanted)


def _lapse(seek: Seek) -> None:
    db.session.delete(seek)
    if has_stopped_mail(seek):
        return
    note = Note(
        "notice",
        Message("We found no game for you"),
        (Message("Your seek found no table in {time}, and has lapsed.", time=SEEK_LASTS),),
        (
            QuickReply("find game", Message("to try again on the usual terms")),
            QuickReply("find game unrated bots after 3 days", Message("to let bots fill the table if need be")),
        ),
    )
    write_note(seek.user, note)


@transactional
def _set_back(seek_id: int, error: Exception) -> None:
    if seek := db.session.get(Seek, seek_id, with_for_update=True):
        seek.due_at = now() + backoff(seek.setbacks, LONGEST_PAUSE_SWEEPS)
        seek.setbacks += 1


SEEKS = Queue(Job.SEEKS, _due, lambda: nullcontext(_look_at), _set_back, threads=lambda: 1)
