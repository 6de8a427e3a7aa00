"""Whether a mail goes."""

from sqlalchemy import JSON, bindparam, exists, select, type_coerce

from rules.actions.offers import Accept
from rules.actions.turns import End
from rules.engine.hosting import decision_of
from service.base.database import db
from service.delivery.mail_types import Invitation, MailBody, Prompt, Receipt, Reminder, Update
from service.delivery.outbox import DeliveryStatus, OutgoingMail
from service.delivery.suppressions import suppression_of
from service.games.command_set import BOARD, HELP, JOIN, RESEND
from service.games.models import Player
from service.games.orders.forms import CANCEL, POST
from service.games.play.remarks import on_talk, understood
from service.games.play.submit import Submitted
from service.games.reading.submissions import SaidNo
from service.mail.outgoing.recipient import Recipient

STALE = "It was out of date."
NOTHING_NEW = "It had nothing new to say."
ANOTHER_WILL_ASK = "Another queued mail asks the same."

# Ready-made replies do these in most turns, and they hold no surprise.
_TRADE_OF_A_TURN = (Accept.form, POST, CANCEL)

# Most prompts to someone who plays by the site or the API are stale by their turn. This finds them with no game loaded.
_OPEN_DECISION = type_coerce(Player.clock, JSON)["decision"].as_string()
IS_STALE_PROMPT = (OutgoingMail.type == Prompt.type) & exists().where(
    Player.game_id == OutgoingMail.game_id,
    Player.user_id == OutgoingMail.user_id,
    _OPEN_DECISION.is_distinct_from(OutgoingMail.data["decision"].as_string()),
)
_OTHERS_THAT_ASK = (
    select(OutgoingMail)
    .filter_by(game_id=bindparam("game_id"), user_id=bindparam("user_id"), status=DeliveryStatus.QUEUED)
    .where(OutgoingMail.id != bindparam("id"), OutgoingMail.type.in_([Prompt.type, Receipt.type]))
)


def reason_to_drop(recipient: Recipient) -> str | None:
    """Why a queued mail must not go, for a moderator to read. None if it goes."""
    mail, user = recipient.mail, recipient.user
    if user.is_deleted:
        return "Its recipient has deleted their account."
    # The answer to someone's own mail is asked for, and so is the one that confirms their `stop`.
    if not mail.is_answer and (suppression := suppression_of(mail.address)):
        return f"Mail to this address is stopped: {suppression.why}."
    if mail.game_id and user.banned_at:
        return "Its recipient is banned."
    if mail.game_id and not mail.is_answer and not user.wants(mail.kind):
        return "Its recipient has switched such mail off."
    match body := mail.body:
        case Invitation() if not recipient.is_invited:
            return STALE
        case Prompt() | Reminder() if recipient.wait is None or recipient.decision != body.decision:
            return STALE
        case Prompt() if recipient.player.told_through >= body.seq:
            return NOTHING_NEW
        case Prompt() if any(isinstance(other, Receipt) for other in _others_queued(recipient)):
            return ANOTHER_WILL_ASK
        case Reminder() if recipient.player.told_at and recipient.player.told_at >= mail.created_at:
            return NOTHING_NEW
        case Update() if recipient.game.is_over or not recipient.player.is_person:
            return STALE
        case Update() if not _has_news_of_kind(recipient, body.kind):
            return NOTHING_NEW
        case Reminder() | Update() if _another_will_ask(recipient):
            return ANOTHER_WILL_ASK
    return None


def needs_receipt(submitted: Submitted, decision: str | None) -> bool:
    """Commands that did just what they said and closed their decision need none, as the next mail reports it.

    This is decided when the reply is read, since what each command did is not stored.
    """
    loaded, player, result = submitted.loaded, submitted.player, submitted.result
    forms = [done.action.form for done in result.applied]
    if result.refusal or submitted.is_repeat or result.to_confirm or isinstance(submitted.reading, SaidNo):
        return True
    if understood(submitted) or submitted.answers or on_talk(submitted):
        return True
    if not forms:
        return False  # a greeting or thanks
    ended = End.form in forms
    worth_telling = [done for done in result.applied if not (ended and done.action.form in _TRADE_OF_A_TURN)]
    if HELP in forms or BOARD in forms or any(done.note for done in worth_telling):
        return True
    if loaded.game.is_over or RESEND in forms:
        return False
    if player.seat is None:
        return JOIN in forms
    if any(event.reveals for done in worth_telling for event in done.events):
        return True
    return player.clock.deadline is not None and decision_of(loaded.view(player), player.seat) == decision


def _has_news_of_kind(recipient: Recipient, kind: str) -> bool:
    if not (recipient.has_news and recipient.is_seated):
        return recipient.has_news
    if kind == "offer":
        has_traded = any(recipient.held(getattr(logged.event, "maker", None), logged) for logged in recipient.untold)
        return bool(recipient.view.legal or recipient.view.offers or has_traded)
    return kind != "talk" or bool(recipient.untold_talk)  # talk may have been told, hidden or blocked since


def _another_will_ask(recipient: Recipient) -> bool:
    """Postponed mails come due in any order, and the one that asks for the decision must be the one to go."""

    def asks(other: MailBody) -> bool:
        if isinstance(other, Prompt):
            return other.decision == recipient.decision and other.seq > recipient.player.told_through
        return isinstance(other, Receipt)

    return recipient.wait is not None and any(map(asks, _others_queued(recipient)))


def _others_queued(recipient: Recipient) -> list[MailBody]:
    mail = recipient.mail
    asking = db.session.scalars(_OTHERS_THAT_ASK, {"id": mail.id, "game_id": mail.game_id, "user_id": mail.user_id})
    return [other.body for other in asking]
