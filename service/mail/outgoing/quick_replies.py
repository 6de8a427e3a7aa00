"""A mail's ready-made replies, and the letters that tie them to its picture."""

from collections.abc import Sequence

from rules.board.places import Place
from service.delivery.mail_types import QuickReply
from service.games.play.quick_replies import ReadyMade, letter_at, quick_replies
from service.mail.outgoing.recipient import Recipient


def current_replies(recipient: Recipient) -> list[QuickReply]:
    return list(map(for_mail, quick_replies(recipient.loaded, recipient.player)))


def for_mail(reply: ReadyMade) -> QuickReply:
    return QuickReply(reply.commands, reply.why, tuple(reply.places))


def letters_on_places(replies: Sequence[QuickReply]) -> dict[Place, str]:
    """A place carries the letter of each reply that uses it."""
    letters: dict[Place, str] = {}
    for position, reply in enumerate(replies):
        for place in reply.places:
            letters[place] = letters.get(place, "") + letter_at(position)
    return letters
