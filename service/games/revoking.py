"""Taking the power from mail that has got into the wrong hands."""

from service.base.database import transactional
from service.delivery.outbox import queue_mail
from service.delivery.reply_keys import invalidate_keys
from service.games.listing import seats_of
from service.games.models import Player


def open_seats(user_id: int) -> list[Player]:
    return [seat for seat in seats_of(user_id, size=200).items if seat.is_person and not seat.game.is_over]


@transactional
def revoke_keys(user_id: int, game_id: str | None = None) -> int:
    """Revoke the keys of one seat, or all of a user's, and send fresh mails. Returns how many keys that was."""
    revoked = invalidate_keys(user_id, game_id)
    for seat in open_seats(user_id):
        if game_id in (None, seat.game_id):
            queue_mail("resend", user_id, seat.game_id)
    return revoked
