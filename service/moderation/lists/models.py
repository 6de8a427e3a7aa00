"""Indexes on other rooms' tables that only these lists need."""

from sqlalchemy import Index, text

from service.base.outbox import Letter
from service.games.models import Entry, Game, Player

_HAS_A_REMARK = text("remark IS NOT NULL")

Index(None, Game.created_at, Game.id, Game.title)  # so that a search by title reads no snapshot
Index(None, Player.strikes)
Index(None, Entry.channel, Entry.created_at)
Index("ix_letters_with_a_remark", Letter.status, Letter.id, sqlite_where=_HAS_A_REMARK, postgresql_where=_HAS_A_REMARK)
