"""Which function finds the words for each kind of letter."""

from collections.abc import Callable, Mapping

from service.accounts.models import User
from service.base.database import db
from service.base.outbox import Letter
from service.base.runtime import now
from service.letters import answers, game_letters, lobby_letters
from service.letters.content import Content
from service.letters.wording import long_time


def _note(letter: Letter) -> Content:
    """A letter whose words were fixed when it was queued: `subject` and `paragraphs`."""
    user = db.session.get_one(User, letter.user_id)
    last_line = f"Seapost, {long_time(now(), user)}"
    return Content(letter.kind, letter.data["subject"], list(letter.data["paragraphs"]), last_line=last_line)


_COMPOSERS: Mapping[str, Callable[[Letter], Content | None]] = {
    "invite": lobby_letters.invite,
    "turn": game_letters.turn,
    "reminder": game_letters.reminder,
    "start": game_letters.update,
    "offer": game_letters.update,
    "timeout": game_letters.update,
    "notice": game_letters.update,
    "result": game_letters.result,
    "receipt": answers.answer,
    "refusal": answers.answer,
}


def compose(letter: Letter) -> Content | None:
    """The letter's words as things stand now, or None if it is no longer worth sending."""
    return _note(letter) if "paragraphs" in letter.data else _COMPOSERS[letter.kind](letter)
