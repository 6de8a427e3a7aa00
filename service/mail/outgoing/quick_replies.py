"""The ready-made replies of a mail, and the letters that tie them to its picture."""

from collections.abc import Sequence

from rules import Suggestion
from rules.board.places import Place
from rules.state.message import Message
from service.delivery.mail_types import QuickReply
from service.games.events import PauseWanted
from service.games.models import PausedBy
from service.games.orders.forms import AUTO_ROLL
from service.games.play.advisors import advisor_for
from service.mail.outgoing.recipient import Recipient

LETTERS = "abcdef"


def suggestions_for(recipient: Recipient) -> Sequence[Suggestion]:
    can_move = recipient.may_move and recipient.view.legal
    return advisor_for(recipient.player).suggest(recipient.view) if can_move else ()


def letters_for(suggestions: Sequence[Suggestion]) -> dict[Place, str]:
    places = dict.fromkeys(place for suggestion in suggestions for place in suggestion.places)
    return dict(zip(places, LETTERS, strict=False))


def quick_replies(recipient: Recipient, suggestions: Sequence[Suggestion]) -> list[QuickReply]:
    moves = [QuickReply(suggestion.commands, suggestion.sentence) for suggestion in suggestions]
    return [*moves, *_standing_orders(recipient), *_pausing(recipient)]


def _standing_orders(recipient: Recipient) -> list[QuickReply]:
    """The order that would make this question unnecessary in future."""
    wait, player = recipient.wait, recipient.player
    if wait and wait.waiting_for == "roll" and not (recipient.has_a_choice or player.book.one_of(AUTO_ROLL)):
        why = Message("and we roll for you from now on, so cards are played after the roll")
        return [QuickReply("roll; auto roll on", why)]
    if wait and wait.waiting_for in ("discard", "gold"):
        choice = advisor_for(player).least_harm(recipient.view)
        return [QuickReply(f"{choice}; auto {wait.waiting_for} on", Message("and we choose for you from now on"))]
    return []


def _pausing(recipient: Recipient) -> list[QuickReply]:
    if recipient.game.is_over:
        return []
    if recipient.game.paused_by == PausedBy.AGREEMENT:
        return [QuickReply("unpause", Message("when you want to play on"))]
    is_wanted = any(isinstance(logged.event, PauseWanted) for logged in recipient.untold)
    if is_wanted and not recipient.player.wants_pause_at:
        return [QuickReply("pause", Message("to agree to a pause"))]
    return []
