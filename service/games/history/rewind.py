"""Taking a game back to an earlier move. The log keeps what was taken back."""

import secrets
from dataclasses import dataclass

from sqlalchemy import select

from rules.engine.hosting import with_stage_after
from rules.language.records import NewChance
from rules.state.chance import commitment_to
from service.base.database import db
from service.base.errors import Conflict, Invalid
from service.games.events import Rewound, TimedOut
from service.games.history.log import events_of, mainline
from service.games.loading import LoadedGame
from service.games.models import LogEntry, Rewind


@dataclass(frozen=True)
class RewindPlan:
    """What a rewind would do. It holds only what the whole table has seen."""

    seq: int  # the game goes back to just after this event
    moves_kept: int
    taken_back: list[str]  # a sentence for each move
    reveals: list[str]  # what those moves brought to light

    @property
    def crosses_reveal(self) -> bool:
        return bool(self.reveals)


def plan_rewind(loaded: LoadedGame, seq: int) -> RewindPlan:
    """Back to where the game stood at the event `seq`, of the moves that still stand."""
    if loaded.game.is_over:
        raise Conflict("game_over", "A game that is over is never rewound, as its secret is out.")
    loaded.expect_started()
    chain = mainline(loaded)
    kept = [entry for entry in chain if entry.seq <= seq]
    moves = [entry for entry in chain[len(kept) :] if entry.line]
    if not (kept and moves):
        raise Invalid("nothing_to_rewind", "Choose an event after the start of the game and before its last move.")
    taken_back, reveals = [], []
    for entry in moves:
        events = events_of(entry.events, None)
        taken_back.append(events[0].text(loaded.names))
        showing = [event for event in events if event.reveals] or (events[:1] if "=>" in (entry.line or "") else [])
        reveals += [event.text(loaded.names) for event in showing]
    return RewindPlan(kept[-1].seq, sum(bool(entry.line) for entry in kept), taken_back, reveals)


def rewind(loaded: LoadedGame, plan: RewindPlan) -> Rewound:
    """Stage and offer numbers go on counting, and open offers close, so that no old mail fits the new game."""
    latest, secret = loaded.state, secrets.token_bytes(32)
    chance = NewChance(plan.moves_kept, latest.offers_made, secret, commitment_to(secret))
    loaded.go_back_to(loaded.entry(plan.seq))
    state = chance.applied_to(loaded.state, [player.contribution or "" for player in loaded.players])
    event = Rewound(len(plan.taken_back), plan.crosses_reveal, chance.commitment)
    loaded.apply_system_change(with_stage_after(state, latest), [event])
    loaded.game.last_command_turn = min(loaded.game.last_command_turn, state.turn)
    db.session.add(
        Rewind(
            game_id=loaded.game.id,
            seq=loaded.last_seq,
            moves_kept=plan.moves_kept,
            offers_made=latest.offers_made,
            secret=secret.hex(),
        )
    )
    return event


def last_timeout(loaded: LoadedGame, seat: str) -> int | None:
    """The `seq` of the seat's latest time-out that no rewind has taken back."""
    announced = (
        select(LogEntry)
        .where(LogEntry.game_id == loaded.game.id, LogEntry.line.is_(None))
        .order_by(LogEntry.seq.desc())
    )
    stands_through = loaded.game.last_seq
    for entry in db.session.scalars(announced).all():
        if entry.seq > stands_through:
            continue
        if entry.events[0]["type"] == Rewound.type and entry.parent:
            stands_through = entry.parent
        elif entry.events[0] == TimedOut(seat).to_json():
            return entry.seq
    return None
