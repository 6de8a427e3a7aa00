"""Which function finds the words for each kind of letter."""

from collections.abc import Callable, Mapping

from service.accounts.models import User
from service.accounts.sign_ins import link_token_of, link_url
from service.base.database import db
from service.base.runtime import now
from service.base.wording import long_time
from service.delivery.outbox import OutgoingMail
from service.mail.outgoing import answers, game_mail, lobby_mail
from service.mail.outgoing.content import Content, QuickReply, Section

NO_DECISION = "none"  # so that moves sent in reply to a note get the current prompt


def _note(letter: OutgoingMail) -> Content:
    """A letter whose words were fixed when it was queued: `subject`, `paragraphs`, and perhaps `replies` (pairs of
    command and reason), `sections` (pairs of title and lines) and what a reply to it `confirms`."""
    user, data = db.session.get_one(User, letter.user_id), letter.data
    return Content(
        letter.kind,
        data["subject"],
        list(data["paragraphs"]),
        replies=[QuickReply(*reply) for reply in data.get("replies", ())],
        sections=[Section(*section) for section in data.get("sections", ())],
        last_line=f"Seapost, {long_time(now(), user)}",
        decision=NO_DECISION,
        confirms=data.get("confirms"),
    )


def _sign_in(letter: OutgoingMail) -> Content:
    return Content(
        "sign-in",
        "Sign in to Seapost",
        ["Open this link and press the button there. It works once, within an hour."],
        after_replies=["If you did not ask for it, do nothing. Do not forward it: whoever has it can sign in as you."],
        secret_link=link_url(link_token_of(letter)),
        last_line=f"Seapost, {long_time(now(), db.session.get_one(User, letter.user_id))}",
        decision=NO_DECISION,
    )


_COMPOSERS: Mapping[str, Callable[[OutgoingMail], Content | None]] = {
    "invite": lobby_mail.invite,
    "sign-in": _sign_in,
    "turn": game_mail.turn,
    "reminder": game_mail.reminder,
    "start": game_mail.update,
    "offer": game_mail.update,
    "talk": game_mail.update,
    "resend": game_mail.resend,
    "timeout": game_mail.update,
    "notice": game_mail.update,
    "result": game_mail.result,
    "receipt": answers.answer,
    "refusal": answers.answer,
}


def compose(letter: OutgoingMail) -> Content | None:
    """The letter's words as things stand now, or None if it is no longer worth sending."""
    return _note(letter) if "paragraphs" in letter.data else _COMPOSERS[letter.kind](letter)
