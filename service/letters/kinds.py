"""Which function finds the words for each kind of letter."""

from collections.abc import Callable, Mapping

from service.accounts.models import User
from service.accounts.sign_ins import link_token_of, link_url
from service.base.database import db
from service.base.outbox import Letter
from service.base.runtime import now
from service.letters import answers, game_letters, lobby_letters
from service.letters.content import Content, Ready, Section
from service.letters.wording import long_time

NO_DECISION = "none"  # so that moves sent in reply to a note get the current prompt


def _note(letter: Letter) -> Content:
    """A letter whose words were fixed when it was queued: `subject`, `paragraphs`, and perhaps `replies` (pairs of
    command and reason), `sections` (pairs of title and lines) and what a reply to it `confirms`."""
    user, data = db.session.get_one(User, letter.user_id), letter.data
    return Content(
        letter.kind,
        data["subject"],
        list(data["paragraphs"]),
        replies=[Ready(*reply) for reply in data.get("replies", ())],
        sections=[Section(*section) for section in data.get("sections", ())],
        last_line=f"Seapost, {long_time(now(), user)}",
        decision=NO_DECISION,
        confirms=data.get("confirms"),
    )


def _sign_in(letter: Letter) -> Content:
    return Content(
        "sign-in",
        "Sign in to Seapost",
        ["Open this link and press the button there. It works once, within an hour."],
        after_replies=["If you did not ask for it, do nothing. Do not forward it: whoever has it can sign in as you."],
        secret_link=link_url(link_token_of(letter)),
        last_line=f"Seapost, {long_time(now(), db.session.get_one(User, letter.user_id))}",
        decision=NO_DECISION,
    )


_COMPOSERS: Mapping[str, Callable[[Letter], Content | None]] = {
    "invite": lobby_letters.invite,
    "sign-in": _sign_in,
    "turn": game_letters.turn,
    "reminder": game_letters.reminder,
    "start": game_letters.update,
    "offer": game_letters.update,
    "talk": game_letters.update,
    "resend": game_letters.resend,
    "timeout": game_letters.update,
    "notice": game_letters.update,
    "result": game_letters.result,
    "receipt": answers.answer,
    "refusal": answers.answer,
}


def compose(letter: Letter) -> Content | None:
    """The letter's words as things stand now, or None if it is no longer worth sending."""
    return _note(letter) if "paragraphs" in letter.data else _COMPOSERS[letter.kind](letter)
