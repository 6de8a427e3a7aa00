"""Which function finds the words for each kind of letter."""

from collections.abc import Callable, Mapping

from service.accounts.models import User
from service.accounts.sign_ins import link_url
from service.base.database import db
from service.base.runtime import now
from service.delivery.mail_types import Note
from service.delivery.outbox import OutgoingMail
from service.mail.outgoing import answers, game_mail, lobby_mail
from service.mail.outgoing.content import Content, QuickReply, Section
from service.profile.sign_in_mail import link_token_of

NO_DECISION = "none"  # so that moves sent in reply to a note get the current prompt


def _note(letter: OutgoingMail) -> Content:
    """A letter whose words were fixed when it was queued: `subject`, `paragraphs`, and perhaps `replies` (pairs of
    command and reason), `sections` (pairs of title and lines) and what a reply to it `confirms`."""
    user, note = db.session.get_one(User, letter.user_id), letter.body
    assert isinstance(note, Note)
    text = user.wording().text
    return Content(
        letter.kind,
        text(note.subject),
        [line for each in note.paragraphs for line in text(each).split("\n")],
        replies=[QuickReply(reply.command, text(reply.why)) for reply in note.replies],
        sections=[Section(text(each.title), list(map(text, each.lines))) for each in note.sections],
        last_line=f"Seapost, {user.wording().text(now())}",
        decision=NO_DECISION,
        confirms=note.confirms,
    )


def _sign_in(letter: OutgoingMail) -> Content:
    return Content(
        "sign-in",
        "Sign in to Seapost",
        ["Open this link and press the button there. It works once, within an hour."],
        after_replies=["If you did not ask for it, do nothing. Do not forward it: whoever has it can sign in as you."],
        secret_link=link_url(link_token_of(letter)),
        last_line=f"Seapost, {db.session.get_one(User, letter.user_id).wording().text(now())}",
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
    return _note(letter) if letter.type == Note.type else _COMPOSERS[letter.kind](letter)
