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
from service.games.announcements import TalkHidden
from service.games.match import Match
from service.games.models import Entry, Rewind

_ENTRIES_BETWEEN = (
    select(Entry.seq, Entry.events, Entry.created_at, Entry.speaker_id, Entry.is_hidden, Entry.seat, Entry.channel)
    .where(Entry.game_id == bindparam("game_id"), Entry.seq > bindparam("after"), Entry.seq <= bindparam("through"))
    .order_by(Entry.seq)
    .limit(bindparam("most"))
)


@dataclass(frozen=True)
class Told:
    seq: int
    at: datetime
    event: Event
    text: str
    channel: str | None  # only for the viewer's own moves


def events_after(match: Match, viewer: Seat | None, after: int, size: int = 200, *, as_you: bool = False) -> Page[Told]:
    """With `as_you`, the texts call the viewer "you"."""
    wanted = {"game_id": match.game.id, "after": after, "through": match.game.last_seq, "most": size + 1}
    names, told = match.names, []
    reader_id = match.player_at(viewer).user_id if viewer else match.opened_by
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
                told.append(Told(seq, entry.created_at, event, text, channel))
    return page_of(told, size, lambda each: each.seq)


def standing_entries(match: Match) -> list[Entry]:
    """The start of the game, then each move that stands."""
    entries = {entry.seq: entry for entry in db.session.scalars(select(Entry).filter_by(game_id=match.game.id))}
    chain = []
    seq = match.game.head
    while seq is not None:
        chain.append(entries[seq])
        seq = entries[seq].parent
    return chain[::-1]


def record_of(match: Match) -> rules.Record:
    """It reveals the secret and every hand, so it exists only once the game is over."""
    game = match.game
    if not (game.is_over and match.has_started):
        why = (
            "never started"
            if game.is_over
            else "is not over, and its record would show every hand and the dice to come"
        )
        raise Conflict("no_record", f"The game {why}.")
    return rules.Record(
        scenario=match.scenario,
        players=len(match.players),
        moves=[entry.line for entry in standing_entries(match) if entry.line],
        secret=bytes.fromhex(game.secret),
        contributions={player.seat: player.contribution or "" for player in match.players if player.seat},
        commitment=game.commitment,
        names=match.names,
        rewinds=_rewinds_of(match),
        was_stopped=match.state.won_by == STOPPED,
    )


def _rewinds_of(match: Match) -> list[NewChance]:
    """One that a later rewind went back past gave no chance that stands, but its commitment was mailed, so it stays."""
    rows = db.session.scalars(select(Rewind).filter_by(game_id=match.game.id).order_by(Rewind.seq)).all()
    rewinds = []
    for at, row in enumerate(rows):
        secret, after = bytes.fromhex(row.secret), min(later.moves_kept for later in rows[at:])
        rewinds.append(NewChance(after, row.offers_made, secret, commitment_to(secret)))
    return rewinds
