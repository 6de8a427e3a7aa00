"""Show hands and mail bodies to a moderator. It needs a reason, is logged, and is refused in their own games."""

from dataclasses import dataclass
from typing import Any

import rules
from rules.engine.views import open_view
from service.accounts.second_addresses import user_writing_from
from service.base.database import transactional
from service.base.errors import Conflict
from service.base.redaction import without_secrets
from service.delivery.inbox import IncomingMail
from service.delivery.outbox import OutgoingMail
from service.games.loading import LoadedGame, find_game
from service.games.models import Game
from service.moderation.mail import Mail, find_mail
from service.moderation.mail_text import subject_of, words_of
from service.moderation.own_games import accounts_of
from service.moderation.permissions import ModeratorAction, begin

MAX_BODY_SHOWN = 50_000


@dataclass(frozen=True)
class MailText:
    subject: str
    text: str


@transactional
def look_at_hands(moderator_id: int, game_id: str, reason: str) -> dict[str, Any]:
    """The position, with every hand shown. The chance to come is not in it."""
    act = begin(moderator_id, reason)
    loaded = LoadedGame(_mark_hands_seen(act, game_id))
    if not loaded.has_started:
        raise Conflict("not_started", "The game has not started.")
    act.record("look_at_hands", f"the hands in turn {loaded.state.turn}", game_id=game_id)
    return rules.position(open_view(loaded.state))


@transactional
def read_outgoing(moderator_id: int, mail_id: int, reason: str) -> MailText:
    """A subject can tell of a card too, so it comes only with the body."""
    act = begin(moderator_id, reason)
    mail = _open_mail(act, OutgoingMail, mail_id)
    if mail.text is None:
        raise Conflict("no_body", "This mail has no body: it was not sent, or is too old.")
    act.record("read_letter", f"letter {mail.id}", game_id=mail.game_id, user_id=mail.user_id)
    return _shown(mail.subject or "", mail.text)


@transactional
def read_incoming(moderator_id: int, mail_id: int, reason: str) -> MailText:
    act = begin(moderator_id, reason)
    mail = _open_mail(act, IncomingMail, mail_id)
    if mail.raw is None:
        raise Conflict("no_body", "This mail is too old, and its body is gone.")
    writer = user_writing_from(mail.sender)
    writer_id = mail.user_id or (writer.id if writer else None)
    act.record("read_arrival", f"arrival {mail.id}", game_id=mail.game_id, user_id=writer_id)
    return _shown(subject_of(mail.raw), words_of(mail.raw))


def _mark_hands_seen(act: ModeratorAction, game_id: str) -> Game:
    game = find_game(game_id, lock=True)
    act.own.expect_other_game(game_id)
    game.hands_seen_by = sorted({*game.hands_seen_by, *accounts_of(act.moderator.id)})
    return game


def _open_mail(act: ModeratorAction, model: type[Mail], mail_id: int) -> Mail:
    """Mail about a game may show a hand."""
    mail = find_mail(act.own, model, mail_id)
    if mail.game_id:
        _mark_hands_seen(act, mail.game_id)
    return mail


def _shown(subject: str, text: str) -> MailText:
    return MailText(without_secrets(subject), without_secrets(text[: 2 * MAX_BODY_SHOWN])[:MAX_BODY_SHOWN])
