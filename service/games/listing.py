"""A person's games."""

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from service.base.database import db
from service.base.paging import Page, page_of
from service.games.models import Player, Standing


def seats_of(user_id: int, before: int | None = None, size: int = 50) -> Page[Player]:
    """Their places at tables and their open invitations, newest first."""
    query = select(Player).where(Player.user_id == user_id, Player.standing != Standing.DECLINED)
    if before is not None:
        query = query.where(Player.id < before)
    rows = db.session.scalars(query.options(joinedload(Player.game)).order_by(Player.id.desc()).limit(size + 1))
    return page_of(rows.all(), size, lambda player: player.id)
