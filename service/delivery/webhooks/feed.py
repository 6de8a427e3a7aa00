"""Which of a person's games have changed, in an order that a cursor can follow without missing any."""

from collections.abc import Collection, Sequence
from functools import cache

from sqlalchemy import TextClause, select, text

from service.base.database import db
from service.delivery.webhooks.models import FeedItem


def note_change(game_id: str, user_ids: Collection[int]) -> None:
    """Inside the transaction of the change. Locks are taken in one order, so that two games cannot deadlock."""
    if users := {f"user_{at}": user_id for at, user_id in enumerate(sorted(user_ids))}:
        count_one_more, move_to_the_end = _statements_for(tuple(users))
        connection = db.session.connection()
        connection.execute(count_one_more, users)
        connection.execute(move_to_the_end, {"game_id": game_id, **users})


@cache
def _statements_for(users: tuple[str, ...]) -> tuple[TextClause, TextClause]:
    """Given the names of their parameters. As text, since SQLAlchemy has no upsert that suits both databases."""
    first_counts = ", ".join(f"(:{user}, 1)" for user in users)
    user_ids = ", ".join(f":{user}" for user in users)
    count_one_more = text(
        f"INSERT INTO feeds (user_id, count) VALUES {first_counts} "
        "ON CONFLICT (user_id) DO UPDATE SET count = feeds.count + 1"
    )
    move_to_the_end = text(
        "INSERT INTO feed_items (game_id, user_id, number) "
        f"SELECT :game_id, user_id, count FROM feeds WHERE user_id IN ({user_ids}) "
        "ON CONFLICT (game_id, user_id) DO UPDATE SET number = excluded.number"
    )
    return count_one_more, move_to_the_end


def feed_readers(game_id: str) -> set[int]:
    return set(db.session.scalars(select(FeedItem.user_id).filter_by(game_id=game_id)))


def changes_after(user_id: int, cursor: int, most: int) -> Sequence[FeedItem]:
    """Oldest first."""
    later = select(FeedItem).where(FeedItem.user_id == user_id, FeedItem.number > cursor)
    return db.session.scalars(later.order_by(FeedItem.number).limit(most)).all()
