"""Taking the power from mail that has got into the wrong hands."""

from sqlalchemy import update

from service.accounts.models import ReplyKey
from service.base.database import db, transactional
from service.base.outbox import queue_letter
from service.base.runtime import now
from service.games.listing import seats_of
from service.games.models import Player


def open_seats(user_id: int) -> list[Player]:
    return [seat for seat in seats_of(user_id, size=200).items if seat.is_person and not seat.game.is_over]


@transactional
def revoke_keys(user_id: int, game_id: str | None = None) -> int:
    """Revoke the keys of one seat, or all of a user's, and send fresh mails. Returns how many keys that was."""
    keys = update(ReplyKey).filter_by(user_id=user_id, revoked_at=None)
    if game_id:
        keys = keys.filter_by(game_id=game_id)
    revoked = db.session.scalars(keys.values(revoked_at=now()).returning(ReplyKey.digest)).all()
    for seat in open_seats(user_id):
        if game_id in (None, seat.game_id):
            queue_letter("resend", user_id, seat.game_id)
    return len(revoked)
