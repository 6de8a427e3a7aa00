"""Reading the release's games one at a time, so that one which is damaged holds up no other."""

import logging
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from migrations.batches import Row, batches, reflect

log = logging.getLogger(__name__)


class Announcement(NamedTuple):
    """An event that is no move."""

    seq: int
    at: datetime
    event: dict[str, Any]


class StoredGames:
    def __init__(self, connection: sa.Connection) -> None:
        self.connection = connection
        self.games = reflect(connection, "games")
        self.players = reflect(connection, "players")
        self._entries = reflect(connection, "log_entries")
        self._sanctions = reflect(connection, "sanctions")

    def convert(self, which: sa.ColumnElement[bool], step: Callable[[Row], None], lacking: str) -> None:
        """`step` must read before it writes. `lacking` says what a game that fails is left without."""
        for rows in batches(self.connection, self.games, sa.select(self.games.c.id).where(which)):
            for (game_id,) in rows:
                try:
                    step(self.connection.execute(self.games.select().filter_by(id=game_id)).one())
                except DBAPIError:
                    raise
                except Exception as error:
                    log.error("Game %s cannot be read, so it is kept as it is, without %s: %r", game_id, lacking, error)

    def players_of(self, game_id: str) -> Sequence[Row]:
        """In the order in which they were invited."""
        return self.connection.execute(self.players.select().filter_by(game_id=game_id).order_by("id")).all()

    def announcements_of(self, game_id: str) -> list[Announcement]:
        entries = self._entries.c
        query = sa.select(entries.seq, entries.created_at, entries.events).filter_by(game_id=game_id, line=None)
        return [
            Announcement(seq, at, event)
            for last_seq, at, events in self.connection.execute(query.order_by(entries.seq)).all()
            for seq, event in enumerate(events, start=last_seq - len(events) + 1)
        ]

    def was_banned(self, user_id: int | None, at: datetime) -> bool:
        bans = self._sanctions.c
        in_force = (bans.created_at <= at) & (bans.lifted_at.is_(None) | (bans.lifted_at > at))
        query = sa.select(bans.id).filter_by(user_id=user_id, kind="ban").where(in_force)
        return self.connection.scalar(query.limit(1)) is not None
