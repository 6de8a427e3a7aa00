"""The record of a game that is over."""

from collections.abc import Sequence

from sqlalchemy import select

import rules
from rules.language.records import NewChance
from rules.language.replay import STOPPED
from rules.state.chance import commitment_to
from rules.state.message import Message
from service.base.database import db
from service.base.errors import Conflict
from service.games.access import expect_member, visible_game
from service.games.history.log import mainline
from service.games.loading import LoadedGame
from service.games.models import LogEntry, Rewind


def record_for(game_id: str, user_id: int | None) -> rules.Record:
    """It shows every hand at every move, so it is for the players alone."""
    game = visible_game(game_id, user_id)
    if game.is_over:
        expect_member(game, user_id)
    return record_of(LoadedGame(game))


def record_of(loaded: LoadedGame, entries: Sequence[LogEntry] = ()) -> rules.Record:
    """It reveals the secret and every hand, so it exists only once the game is over.

    `entries` is its mainline, if that is loaded already.
    """
    game = loaded.game
    if not game.is_over:
        why = Message("The game is not over, and its record would show every hand and the dice to come.")
        raise Conflict("no_record", why)
    if not loaded.has_started:
        raise Conflict("no_record", Message("The game never started."))
    return rules.Record(
        scenario=loaded.scenario,
        players=len(loaded.players),
        moves=[entry.line for entry in entries or mainline(loaded) if entry.line],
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
