"""Reading a game's log: its events as one person may see them, and the moves that stand."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Any

from sqlalchemy import Row, bindparam, select

import rules
from rules import Event
from rules.state.events import event_from_json
from rules.state.message import Message, SeatName, Wording
from rules.state.seats import Seat
from service.accounts.blocks import blocked_by
from service.base.database import db
from service.base.paging import Page, page_of
from service.base.wording import with_params_replaced
from service.games.events import Said, TalkHidden
from service.games.history.tenures import FormerHolders
from service.games.loading import LoadedGame
from service.games.models import LogEntry, Player

_ENTRIES_BETWEEN = (
    select(
        LogEntry.seq,
        LogEntry.events,
        LogEntry.created_at,
        LogEntry.speaker_id,
        LogEntry.is_hidden,
        LogEntry.seat,
        LogEntry.channel,
    )
    .where(
        LogEntry.game_id == bindparam("game_id"),
        LogEntry.seq > bindparam("after"),
        LogEntry.seq <= bindparam("through"),
    )
    .order_by(LogEntry.seq)
    .limit(bindparam("most"))
)
_LATEST_ENTRIES = (
    select(LogEntry.seq, LogEntry.parent, LogEntry.events)
    .where(LogEntry.game_id == bindparam("game_id"), LogEntry.seq <= bindparam("through"))
    .order_by(LogEntry.seq.desc())
    .limit(100)
)

MARKS_FOR_EACH_SEAT = 2  # in set-up, that is one round


@dataclass(frozen=True)
class LoggedEvent:
    seq: int
    at: datetime
    event: Event
    channel: str | None  # only for the viewer's own moves
    names: Mapping[Seat, str]  # of those who hold the seats now
    former: Mapping[Seat, str]  # of those who held one then, and have been replaced
    opens_entry: bool = True  # else it follows from an earlier event of the same move

    @property
    def sentence(self) -> Message:
        """A seat in it stands for its present holder, so a former one is named outright."""
        if not self.former:
            return self.event.sentence()
        return with_params_replaced(
            self.event.sentence(),
            lambda value: self.former.get(value.seat, value) if isinstance(value, SeatName) else value,
        )

    @property
    def text(self) -> str:
        """In English, with every seat named."""
        return Wording(self.names).heading(self.sentence)

    @property
    def is_talk(self) -> bool:
        return isinstance(self.event, Said | TalkHidden)


def events_after(
    loaded: LoadedGame, viewer: Player | None, after: int, size: int = 200, *, as_moderator: bool = False
) -> Page[LoggedEvent]:
    """As a member of the game may see them, or with None a spectator, who reads no talk."""
    rows = _entries_after(loaded, after, most=size + 1)
    seat, names, holders = viewer.seat if viewer else None, loaded.names, FormerHolders(loaded)
    has_talk = any(entry.speaker_id for entry in rows)
    blocked = blocked_by(viewer.user_id) if viewer and viewer.user_id and has_talk else set()
    logged = []
    for entry in rows:
        former = holders.at(entry.seq)
        channel = entry.channel if entry.seat == seat and seat not in former else None
        first_seq = entry.seq - len(entry.events) + 1
        for seq, event in enumerate(events_of(entry.events, seat), first_seq):
            if isinstance(event, Said) and not (viewer or as_moderator):
                event = TalkHidden(is_blocked=False, is_private=True)
            elif entry.is_hidden or entry.speaker_id in blocked:
                event = TalkHidden(is_blocked=not entry.is_hidden)
            if seq > after:
                logged.append(LoggedEvent(seq, entry.created_at, event, channel, names, former, seq == first_seq))
    return page_of(logged, size, lambda each: each.seq)


def _entries_after(loaded: LoadedGame, after: int, most: int) -> Sequence[LogEntry | Row[*tuple[Any, ...]]]:
    saved = [entry for entry in loaded.saved if entry.seq > after]
    if saved and sum(len(entry.events) for entry in saved) == loaded.game.last_seq - after:
        return saved[:most]
    wanted = {"game_id": loaded.game.id, "after": after, "through": loaded.game.last_seq, "most": most}
    return db.session.execute(_ENTRIES_BETWEEN, wanted).all()


def events_of(stored: Sequence[Mapping[str, Any]], viewer: Seat | None) -> list[Event]:
    return [rules.event_for(event_from_json(each), viewer) for each in stored]


def last_moves(loaded: LoadedGame, viewer: Player | None) -> list[Event]:
    """What a picture marks: the latest events that happened at a place and were not taken back."""
    placed: list[Event] = []
    for stored in _latest_first(loaded):
        placed[:0] = [event for event in events_of(stored, viewer.seat if viewer else None) if event.places()]
        if len(placed) >= MARKS_FOR_EACH_SEAT * len(loaded.players):
            break
    return placed


def latest_events(loaded: LoadedGame, viewer: Seat | None, moves: int) -> list[Event]:
    """Those of the last `moves` that stand, oldest first."""
    key = (loaded.checkpoint.snapshot, loaded.checkpoint.head, moves)
    if key not in loaded.events_read:
        entries = list(islice(_latest_first(loaded), moves))
        loaded.events_read = {key: [event_from_json(each) for stored in reversed(entries) for each in stored]}
    return [rules.event_for(event, viewer) for event in loaded.events_read[key]]


def _latest_first(loaded: LoadedGame) -> Iterator[list[Any]]:
    """The events of each move that stands, read in batches so that a long game costs no more than a short one."""
    seq = loaded.checkpoint.head
    for unsaved in reversed(loaded.checkpoint.unsaved):
        if unsaved.seq == seq:
            yield unsaved.events
            seq = unsaved.parent
    while seq is not None:
        wanted = {"game_id": loaded.game.id, "through": seq}
        for entry in db.session.execute(_LATEST_ENTRIES, wanted).all():
            if entry.seq == seq:
                yield entry.events
                seq = entry.parent


def mainline(loaded: LoadedGame) -> list[LogEntry]:
    """The start of the game, then each move that stands."""
    entries = {entry.seq: entry for entry in db.session.scalars(select(LogEntry).filter_by(game_id=loaded.game.id))}
    chain = []
    seq = loaded.game.head
    while seq is not None:
        chain.append(entries[seq])
        seq = entries[seq].parent
    return chain[::-1]
