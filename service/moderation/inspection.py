"""Show hands and mail bodies to a moderator. It needs a reason, is logged, and is refused in their own games."""

from dataclasses import dataclass
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from typing import Any

import rules
from rules.engine.views import open_view
from service.accounts.second_addresses import user_writing_from
from service.base.charsets import decoded
from service.base.database import db, transactional
from service.base.errors import Conflict, Forbidden
from service.base.redaction import without_secrets
from service.delivery.inbox import IncomingMail
from service.delivery.outbox import OutgoingMail
from service.games.loading import LoadedGame, find_game
from service.games.models import Game
from service.moderation.permissions import (
    ModeratorAction,
    accounts_of,
    are_opponents,
    begin,
    expect_not_own,
    find_row,
    unfinished_games_of,
)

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
    mail = find_row(OutgoingMail, mail_id, "mail")
    if mail.game_id:
        _mark_hands_seen(act, mail.game_id)
    if mail.text is None:
        raise Conflict("no_body", "This mail has no body: it was not sent, or is too old.")
    act.record("read_letter", f"letter {mail.id}", game_id=mail.game_id, user_id=mail.user_id)
    return _shown(mail.subject or "", mail.text)


@transactional
def read_incoming(moderator_id: int, mail_id: int, reason: str) -> MailText:
    act = begin(moderator_id, reason)
    mail = find_row(IncomingMail, mail_id, "mail")
    writer = user_writing_from(mail.sender)
    if mail.game_id:
        _mark_hands_seen(act, mail.game_id)
    elif _may_quote_an_opponent(moderator_id, mail.user_id or (writer.id if writer else None)):
        raise Forbidden("own_game", "This mail may quote a hand from a game of your own. Ask another moderator.")
    if mail.raw is None:
        raise Conflict("no_body", "This mail is too old, and its body is gone.")
    act.record("read_arrival", f"arrival {mail.id}", game_id=mail.game_id, user_id=mail.user_id)
    return _shown(_subject_of(mail.raw), _words_of(mail.raw))


def _mark_hands_seen(act: ModeratorAction, game_id: str) -> Game:
    game = find_game(game_id, lock=True)
    expect_not_own(act.moderator.id, game)
    game.hands_seen_by = sorted({*game.hands_seen_by, *accounts_of(act.moderator.id)})
    return game


def _may_quote_an_opponent(moderator_id: int, writer_id: int | None) -> bool:
    """A stranger may be an opponent at another address, or a server that returns an opponent's mail."""
    if writer_id is None:
        return db.session.scalar(unfinished_games_of(moderator_id).where(Game.head.is_not(None)).limit(1)) is not None
    return writer_id != moderator_id and are_opponents(moderator_id, writer_id)


def _subject_of(raw: bytes) -> str:
    header = message_from_bytes(raw).get("Subject", "")
    try:
        pieces = decode_header(header)
    except HeaderParseError:
        return str(header)
    return "".join(piece if isinstance(piece, str) else decoded(piece, charset or "") for piece, charset in pieces)


def _words_of(raw: bytes) -> str:
    """By the standard library's most forgiving parser, as the mail may be one that ours failed on."""
    message = message_from_bytes(raw)
    for wanted in ("text/plain", "text/html"):
        for part in message.walk():
            payload = part.get_payload(decode=True) if part.get_content_type() == wanted else None
            if isinstance(payload, bytes):
                return decoded(payload, part.get_content_charset() or "")
    return ""


def _shown(subject: str, text: str) -> MailText:
    return MailText(without_secrets(subject), without_secrets(text[: 2 * MAX_BODY_SHOWN])[:MAX_BODY_SHOWN])
