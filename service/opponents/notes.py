"""Mail about a seek or a league, which belongs to no game."""

from service.accounts.models import User
from service.delivery.mail_types import Note
from service.delivery.outbox import queue_mail


def write_note(user: User, note: Note) -> None:
    """A bot account reads no mail."""
    if not user.is_bot:
        queue_mail(note, user.id)
