"""The one way in: a mail is stored first, and read later."""

import hashlib
import threading
from contextlib import AbstractContextManager, nullcontext

from sqlalchemy import select

from rules.language.words import without_invisibles
from service.accounts.second_addresses import user_writing_from
from service.base.database import db, nudge_after_commit, transactional
from service.base.errors import Invalid
from service.base.runtime import Job, now
from service.base.settings import MAX_MAIL_BYTES
from service.base.tokens import digest_of
from service.delivery.inbox import IncomingMail, MailStatus
from service.delivery.reply_keys import find_key
from service.mail.incoming.matching import key_of
from service.mail.parsing.message import Mail, parse_mail

LARGE_BYTES = 1024 * 1024
KEPT_OF_STRANGERS = 256 * 1024  # room for the headers, a report and the first text part
KEPT_OF_IGNORED = 64 * 1024  # for a moderator

_room_for_a_large_mail = threading.Lock()


def room_for(size: int) -> AbstractContextManager[object]:
    """Whoever loads a mail to store it waits here, so that a process holds one large mail at a time."""
    return _room_for_a_large_mail if size > LARGE_BYTES else nullcontext()


def store_mail(raw: bytes, envelope_sender: str | None, envelope_recipient: str | None, way_in: str) -> bool:
    """Returns False for a mail that has arrived before. Once this returns, the mail may be acknowledged."""
    if len(raw) > MAX_MAIL_BYTES:
        raise Invalid("mail_too_large", f"A mail has at most {MAX_MAIL_BYTES // 2**20} MB.")
    mail = parse_mail(raw)
    sender = mail.return_path if envelope_sender is None else _plain(envelope_sender)
    return _store(raw, mail, sender, _plain(envelope_recipient) if envelope_recipient else None, way_in)


def store_headers(headers: bytes, way_in: str) -> bool:
    """Of a mail that is too large but could not be refused, so that its sender can be told."""
    mail = parse_mail(headers)
    return _store(headers, mail, mail.return_path, None, way_in, is_too_large=True)


def _plain(address: str) -> str:
    return without_invisibles(address[:320]).strip().strip("<>").lower()


def _identity(mail: Mail) -> str:
    """The same by every way in, though each adds headers of its own and some change the line ends."""
    if mail.message_id:
        return mail.message_id
    body = mail.root.raw[mail.root.start : mail.root.end].replace(b"\r", b"").strip()
    return f"{mail.header('Date')} {mail.subject} {hashlib.sha256(body).hexdigest()}"


@transactional
def _store(
    raw: bytes, mail: Mail, sender: str | None, recipient: str | None, way_in: str, *, is_too_large: bool = False
) -> bool:
    key = key_of(mail, recipient)
    # With the sender in it, no one else can use up a player's Message-ID.
    fingerprint = digest_of(f"{key} {mail.sender} {_identity(mail)}")
    if db.session.scalar(select(IncomingMail.id).filter_by(fingerprint=fingerprint)) is not None:
        return False
    known_key = find_key(key)
    if len(raw) > KEPT_OF_STRANGERS and not (known_key or user_writing_from(mail.sender)):
        raw = raw[:KEPT_OF_STRANGERS]
    db.session.add(
        IncomingMail(
            fingerprint=fingerprint,
            way_in=way_in,
            envelope_sender=sender,
            envelope_recipient=recipient,
            sender=mail.sender,
            raw=raw,
            is_too_large=is_too_large,
            user_id=known_key.user_id if known_key else None,
            game_id=known_key.game_id if known_key else None,
            received_at=now(),
            fate=MailStatus.UNREAD,
        )
    )
    nudge_after_commit(Job.INBOX)
    return True
