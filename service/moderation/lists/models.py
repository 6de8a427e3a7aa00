"""Indexes on other rooms' tables that only these lists need."""

from sqlalchemy import Index, text

from service.delivery.outbox import OutgoingMail
from service.games.models import Game, LogEntry, Player

_HAS_A_REMARK = text("remark IS NOT NULL")

Index(None, Game.created_at, Game.id, Game.title)  # so that a search by title reads no snapshot
Index(None, Player.strikes)
Index(None, LogEntry.channel, LogEntry.created_at)
Index(
    "ix_letters_with_a_remark",
    OutgoingMail.status,
    OutgoingMail.id,
    sqlite_where=_HAS_A_REMARK,
    postgresql_where=_HAS_A_REMARK,
)
