"""Which of a person's games have changed, in an order that a cursor can follow without missing any."""

from collections.abc import Collection, Sequence

from sqlalchemy import TextClause, select, text

from service.base.database import db
from service.delivery.webhooks.models import FeedItem

# Every move runs these. They are text, since SQLite and PostgreSQL spell an upsert alike and SQLAlchemy does not.
_COUNT_ONE_MORE: TextClause = text(
    "INSERT INTO feeds (user_id, count) VALUES (:user_id, 1) "
    "ON CONFLICT (user_id) DO UPDATE SET count = feeds.count + 1"
)
_MOVE_TO_THE_END: TextClause = text(
    "INSERT INTO feed_items (game_id, user_id, number) "
    "VALUES (:game_id, :user_id, (SELECT count FROM feeds WHERE user_id = :user_id)) "
    "ON CONFLICT (game_id, user_id) DO UPDATE SET number = excluded.number"
)


def note_change(game_id: str, user_ids: Collection[int]) -> None:
    """Inside the transaction of the change. Locks are taken in one order, so that two games cannot deadlock."""
    if rows := [{"game_id": game_id, "user_id": user_id} for user_id in sorted(user_ids)]:
        connection = db.session.connection()
        connection.execute(_COUNT_ONE_MORE, rows)
        connection.execute(_MOVE_TO_THE_END, rows)


def feed_readers(game_id: str) -> set[int]:
    return set(db.session.scalars(select(FeedItem.user_id).filter_by(game_id=game_id)))


def changes_after(user_id: int, cursor: int, most: int) -> Sequence[FeedItem]:
    """Oldest first."""
    later = select(FeedItem).where(FeedItem.user_id == user_id, FeedItem.number > cursor)
    return db.session.scalars(later.order_by(FeedItem.number).limit(most)).all()
