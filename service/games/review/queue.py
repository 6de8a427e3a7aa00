"""Working out reviews in the background, a slice at a time, so that they take turns with mail and moves."""

from contextlib import nullcontext
from datetime import timedelta

from sqlalchemy import Select, exists, select

from service.base.backoff import backoff
from service.base.database import db, nudge_after_commit, transactional
from service.base.locks import try_lock
from service.base.queues import BATCH, Item, Queue, work_through
from service.base.runtime import Job, now
from service.games.loading import LoadedGame, find_game
from service.games.models import Player
from service.games.review.findings import Findings
from service.games.review.models import SPECTATORS, Review
from service.games.review.slices import after_a_slice

SLICE_SECONDS = 0.5
REST = timedelta(seconds=4)  # between slices that no one waits for, since running games need the CPU more
MOST_SETBACKS = 3


def stored_review(game_id: str, reader: Player | None) -> Review | None:
    return db.session.scalar(_review_for(game_id, reader))


def _review_for(game_id: str, reader: Player | None) -> Select[Review]:
    return select(Review).filter_by(game_id=game_id, player_id=_id_of(reader))


def queue_reviews(loaded: LoadedGame) -> None:
    """In the transaction that ends a game. They begin after a rest, in which its last mail goes."""
    for player in loaded.people:
        _add(loaded.game.id, player).due_at = now() + REST


@transactional
def ask_for_review(game_id: str, reader: Player | None) -> None:
    """Someone waits for it, so it goes first and takes no rest."""
    review = db.session.scalar(_review_for(game_id, reader).with_for_update()) or _add(game_id, reader)
    review.is_asked_for = True
    if review.due_at and not review.setbacks:
        review.due_at = now()
    nudge_after_commit(Job.REVIEWS)


def _add(game_id: str, reader: Player | None) -> Review:
    review = Review(game_id=game_id, player_id=_id_of(reader), findings=Findings(), is_asked_for=False, due_at=now())
    db.session.add(review)
    return review


def _id_of(reader: Player | None) -> int:
    return reader.id if reader else SPECTATORS


def work_out_reviews() -> int:
    """The worker's job."""
    return work_through(REVIEWS)


def _due() -> list[Item[int]]:
    due = select(Review.id).where(Review.due_at <= now()).order_by(Review.due_at, Review.id)
    ids = db.session.scalars(due.where(Review.is_asked_for).limit(BATCH)).all()
    if not ids and not db.session.scalar(select(exists().where(Review.worked_at > now() - REST))):
        ids = db.session.scalars(due.limit(1)).all()
    return [Item(review_id, review_id) for review_id in ids]


def _take_up(review_id: int) -> bool:
    with try_lock("reviews", review_id) as is_ours:
        if_due = select(Review).where(Review.id == review_id, Review.due_at <= now())
        if is_ours and (review := db.session.scalar(if_due)):
            loaded = LoadedGame(find_game(review.game_id))
            reader = next((player for player in loaded.game.players if player.id == review.player_id), None)
            _keep(review_id, after_a_slice(review.findings, loaded, reader, SLICE_SECONDS))
        return is_ours


@transactional
def _keep(review_id: int, findings: Findings) -> None:
    review = db.session.get_one(Review, review_id, with_for_update=True)
    review.findings, review.worked_at, review.setbacks = findings, now(), 0
    review.due_at = None if findings.is_complete else now()


@transactional
def _set_back(review_id: int, error: Exception) -> None:
    review = db.session.get_one(Review, review_id, with_for_update=True)
    review.due_at = now() + backoff(review.setbacks, most_sweeps=MOST_SETBACKS)
    review.setbacks += 1
    if review.setbacks >= MOST_SETBACKS:
        review.due_at, review.failed_at = None, now()


REVIEWS = Queue(Job.REVIEWS, _due, lambda: nullcontext(_take_up), _set_back, threads=lambda: 1)
