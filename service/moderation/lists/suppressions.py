"""The addresses to which no mail goes."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Select, or_, select

from service.accounts.models import User
from service.base.database import db
from service.base.paging import Page, page_of
from service.base.redaction import without_secrets
from service.delivery.suppressions import Suppression, SuppressionReason
from service.games.models import UNFINISHED, Game, Membership, Player
from service.moderation.lists.queries import PAGE_SIZE, Named, contains, search_words, shown_address
from service.moderation.permissions import expect_moderator


@dataclass(frozen=True)
class StopRow:
    address: str
    person: Named | None
    why: str
    remark: str
    stopped_at: datetime


def list_suppressions(
    moderator_id: int,
    *,
    search: str | None = None,
    user_id: int | None = None,
    only_unreachable: bool = False,
    cursor: int | None = None,
    size: int = PAGE_SIZE,
) -> Page[StopRow]:
    """Newest first."""
    expect_moderator(moderator_id)
    query = unreachable_players() if only_unreachable else _suppressions()
    if words := search_words(search):
        query = query.where(or_(contains(Suppression.address, words), contains(User.name, words)))
    if user_id:
        query = query.where(User.id == user_id)
    skipped = cursor or 0
    query = query.order_by(Suppression.stopped_at.desc(), Suppression.address).offset(skipped).limit(size + 1)
    return page_of([_row(*row) for row in db.session.execute(query)], size, lambda _: skipped + size)


def unreachable_players() -> Select[Any, Any, Any]:
    """Those who hold a seat, and did not stop their mail themselves."""
    seats = select(Player.id).join(Game).where(Player.user_id == User.id, Player.standing != Membership.DECLINED)
    running = seats.where(Player.bot.is_(None), Game.status.in_(UNFINISHED))
    return _suppressions().where(Suppression.why != SuppressionReason.ASKED, running.exists())


def _suppressions() -> Select[Any, Any, Any]:
    owned = select(Suppression, User.id, User.name).outerjoin(User, User.email == Suppression.address)
    return owned.where(Suppression.stopped_at.is_not(None))


def _row(suppression: Suppression, user_id: int | None, name: str) -> StopRow:
    assert suppression.stopped_at is not None
    person = Named(user_id, name) if user_id else None
    return StopRow(
        shown_address(suppression.address),
        person,
        suppression.why,
        without_secrets(suppression.remark),
        suppression.stopped_at,
    )
