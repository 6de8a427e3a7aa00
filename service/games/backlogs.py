"""How the queues of due games, follow-ups and reviews stand."""

from sqlalchemy import select

from service.base.backlogs import STUCK_NAMED, Backlog, StuckItem, late_before
from service.base.database import db
from service.base.queries import count_of
from service.base.runtime import now
from service.games.follow_ups import FollowUp
from service.games.models import Game, PausedBy, Status
from service.games.review.models import Review


def game_backlogs() -> list[Backlog]:
    return [_game_backlog(), _follow_up_backlog(), _review_backlog()]


def _game_backlog() -> Backlog:
    due = select(Game.due_at).where(Game.due_at <= now())
    oldest_at = db.session.scalar(due.order_by(Game.due_at).limit(1))
    stuck = select(Game.id, Game.status).where(
        ((Game.status == Status.LOBBY) & (Game.setbacks > 0))
        | ((Game.status == Status.PAUSED) & (Game.paused_by == PausedBy.FAULT))
    )
    named = [
        StuckItem(f"game {game_id}", f"It is {'paused' if status == Status.PAUSED else 'set back'} by a logged fault.")
        for game_id, status in db.session.execute(stuck.limit(STUCK_NAMED))
    ]
    trouble = "Bots, reminders and time-outs are overdue." if oldest_at and oldest_at < late_before() else None
    return Backlog("games", count_of(due), oldest_at, count_of(stuck), named, trouble=trouble)


def _follow_up_backlog() -> Backlog:
    due = select(FollowUp.due_at).where(FollowUp.due_at <= now())
    stuck = select(FollowUp.id, FollowUp.kind, FollowUp.game_id).where(FollowUp.setbacks > 0)
    named = [
        StuckItem(f"follow-up {number}", f"`{kind}` is set back by a logged fault (game: {game_id or 'none'}).")
        for number, kind, game_id in db.session.execute(stuck.order_by(FollowUp.id).limit(STUCK_NAMED))
    ]
    oldest_at = db.session.scalar(due.order_by(FollowUp.due_at).limit(1))
    return Backlog("follow-ups", count_of(due), oldest_at, count_of(stuck), named)


def _review_backlog() -> Backlog:
    """One that no one has asked for may take as long as it likes, so it does not count as waiting."""
    due = select(Review.due_at).where(Review.due_at <= now(), Review.is_asked_for)
    is_incomplete = Review.due_at.is_not(None) | Review.failed_at.is_not(None)  # so that indexes find them
    stuck = select(Review.id, Review.game_id).where(is_incomplete, Review.setbacks > 0)
    named = [
        StuckItem(f"review {number}", f"It is set back by a logged fault (game: {game_id}).")
        for number, game_id in db.session.execute(stuck.limit(STUCK_NAMED))
    ]
    oldest_at = db.session.scalar(due.order_by(Review.due_at).limit(1))
    return Backlog("reviews", count_of(due), oldest_at, count_of(stuck), named)
