"""The addresses to which no mail goes."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Select, or_, select

from service.accounts.models import User
from service.base.database import db
from service.base.paging import Page, page_of
from service.base.redaction import without_secrets
from service.delivery.suppressions import CONCEALED, Suppression, SuppressionReason, concealed
from service.games.models import UNFINISHED, Game, Membership, Player
from service.moderation.lists.queries import PAGE_SIZE, Named, contains, search_words, shown_address
from service.moderation.permissions import own_games_of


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
    query = unreachable_players(moderator_id) if only_unreachable else _suppressions(moderator_id)
    words, user = search_words(search), db.session.get(User, user_id) if user_id else None
    # The stop of a deleted account shows only to someone who names its address.
    address = user.email if user else words
    is_theirs = Suppression.address == concealed(address)
    query = query.where(or_(~Suppression.address.startswith(CONCEALED), is_theirs))
    if words:
        query = query.where(or_(contains(Suppression.address, words), contains(User.name, words), is_theirs))
    if user_id:
        query = query.where(or_(User.id == user_id, is_theirs))
    skipped = cursor or 0
    query = query.order_by(Suppression.stopped_at.desc(), Suppression.address).offset(skipped).limit(size + 1)
    rows = [_row(stop, owner_id, name, address) for stop, owner_id, name in db.session.execute(query)]
    return page_of(rows, size, lambda _: skipped + size)


def unreachable_players(moderator_id: int) -> Select[Any, Any, Any]:
    """Those who hold a seat, and did not stop their mail themselves."""
    seats = select(Player.id).join(Game).where(Player.user_id == User.id, Player.standing != Membership.DECLINED)
    running = seats.where(Player.bot.is_(None), Game.status.in_(UNFINISHED))
    return _suppressions(moderator_id).where(Suppression.why != SuppressionReason.ASKED, running.exists())


def _suppressions(moderator_id: int) -> Select[Any, Any, Any]:
    owned = select(Suppression, User.id, User.name).outerjoin(User, User.email == Suppression.address)
    return owned.where(Suppression.stopped_at.is_not(None), own_games_of(moderator_id).open_person(User.id))


def _row(suppression: Suppression, user_id: int | None, name: str, named_address: str) -> StopRow:
    assert suppression.stopped_at is not None
    person = Named(user_id, name) if user_id else None
    return StopRow(
        shown_address(named_address if suppression.address.startswith(CONCEALED) else suppression.address),
        person,
        suppression.why,
        without_secrets(suppression.remark),
        suppression.stopped_at,
    )
