"""Reading a game's log: its events as one seat may see them, and its record."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, select

import rules
from rules import Event
from rules.language.records import NewChance
from rules.language.replay import STOPPED
from rules.state.chance import commitment_to
from rules.state.events import event_from_json
from rules.state.seats import Seat
from service.accounts.blocks import blocked_by
from service.base.database import db
from service.base.errors import Conflict
from service.base.paging import Page, page_of
from service.games.events import TalkHidden
from service.games.loading import LoadedGame
from service.games.models import LogEntry, Rewind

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


@dataclass(frozen=True)
class LoggedEvent:
    seq: int
    at: datetime
    event: Event
    text: str
    channel: str | None  # only for the viewer's own moves


def events_after(
    loaded: LoadedGame, viewer: Seat | None, after: int, size: int = 200, *, as_you: bool = False
) -> Page[LoggedEvent]:
    """With `as_you`, the texts call the viewer "you"."""
    wanted = {"game_id": loaded.game.id, "after": after, "through": loaded.game.last_seq, "most": size + 1}
    names, logged = loaded.names, []
    reader_id = loaded.player_at(viewer).user_id if viewer else loaded.opened_by
    rows = db.session.execute(_ENTRIES_BETWEEN, wanted).all()
    blocked = blocked_by(reader_id) if reader_id and any(entry.speaker_id for entry in rows) else set()
    for entry in rows:
        channel = entry.channel if entry.seat == viewer else None
        for seq, stored in enumerate(entry.events, entry.seq - len(entry.events) + 1):
            event = rules.event_for(event_from_json(stored), viewer)
            if entry.is_hidden or entry.speaker_id in blocked:
                event = TalkHidden(is_blocked=not entry.is_hidden)
            if seq > after:
                text = event.text(names, viewer if as_you else None)
                logged.append(LoggedEvent(seq, entry.created_at, event, text, channel))
    return page_of(logged, size, lambda each: each.seq)


def mainline(loaded: LoadedGame) -> list[LogEntry]:
    """The start of the game, then each move that stands."""
    entries = {entry.seq: entry for entry in db.session.scalars(select(LogEntry).filter_by(game_id=loaded.game.id))}
    chain = []
    seq = loaded.game.head
    while seq is not None:
        chain.append(entries[seq])
        seq = entries[seq].parent
    return chain[::-1]


def record_of(loaded: LoadedGame) -> rules.Record:
    """It reveals the secret and every hand, so it exists only once the game is over."""
    game = loaded.game
    if not (game.is_over and loaded.has_started):
        why = (
            "never started"
            if game.is_over
            else "is not over, and its record would show every hand and the dice to come"
        )
        raise Conflict("no_record", f"The game {why}.")
    return rules.Record(
        scenario=loaded.scenario,
        players=len(loaded.players),
        moves=[entry.line for entry in mainline(loaded) if entry.line],
        secret=bytes.fromhex(game.secret),
        contributions={player.seat: player.contribution or "" for player in loaded.players if player.seat},
        commitment=game.commitment,
        names=loaded.names,
        rewinds=_rewinds_of(loaded),
        was_stopped=loaded.state.won_by == STOPPED,
        revision=loaded.state.revision,
    )


def _rewinds_of(loaded: LoadedGame) -> list[NewChance]:
    """One that a later rewind went back past gave no chance that stands, but its commitment was mailed, so it stays."""
    rows = db.session.scalars(select(Rewind).filter_by(game_id=loaded.game.id).order_by(Rewind.seq)).all()
    rewinds = []
    for at, row in enumerate(rows):
        secret, after = bytes.fromhex(row.secret), min(later.moves_kept for later in rows[at:])
        rewinds.append(NewChance(after, row.offers_made, secret, commitment_to(secret)))
    return rewinds
