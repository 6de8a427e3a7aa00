"""Working through the mail that was found in the IMAP mailbox. Other people's mail stays exactly as it is."""

from contextlib import nullcontext

from sqlalchemy import ColumnElement, delete, select, update

from service.base.backoff import backoff
from service.base.database import db, transactional
from service.base.locks import try_lock
from service.base.queues import BATCH, Doubt, Item, Queue, look_afresh
from service.base.runtime import Job, now
from service.base.settings import MAX_MAIL_BYTES
from service.base.wording import one_line
from service.delivery.inbox import ImapMail, account_name, main_folder
from service.delivery.reply_keys import find_key
from service.mail.incoming.imap import Mailbox, MailboxTrouble, Withheld, signed_in
from service.mail.incoming.kept_connection import kept_connection
from service.mail.incoming.matching import key_of
from service.mail.incoming.receive import room_for, store_headers, store_mail
from service.mail.incoming.recognising import is_worth_storing, may_be_ours
from service.mail.parsing.message import parse_mail

FIRST_TRY_SECONDS = 5  # of silence, while other mail may be waiting for the connection
RETRY_SECONDS = 60
LONGEST_PAUSE_SWEEPS = 720


def _is_due() -> ColumnElement[bool]:
    return (ImapMail.mailbox == account_name()) & (ImapMail.due_at <= now())


def _due_mail() -> list[Item[int]]:
    """New mail is one lane, on the kept connection. Retries are another, each on a connection of its own."""
    is_retry = ImapMail.setbacks > 0
    due = select(ImapMail.id, is_retry).where(_is_due()).order_by(is_retry, ImapMail.id).limit(BATCH)
    return [
        Item(mail_id, bool(retry), Doubt.SET_BACK if retry else Doubt.NONE)
        for mail_id, retry in db.session.execute(due)
    ]


def _load(mail_id: int) -> ImapMail | None:
    look_afresh()
    if found := db.session.scalar(select(ImapMail).filter_by(id=mail_id).where(_is_due())):
        db.session.expunge(found)
    db.session.rollback()  # hold no snapshot of the database while the server is asked
    return found


def _take_up(mail_id: int) -> bool:
    found, kept = _load(mail_id), kept_connection()
    if found is None:
        return True
    if not kept.is_ready:
        return False
    with try_lock("imap", min(found.setbacks, 1)) as is_ours:
        if is_ours and (found := _load(mail_id)):
            try:
                with signed_in() if found.setbacks else kept.using() as mailbox:
                    _fetch(mailbox, found)
            except (Withheld, MailboxTrouble) as error:
                _set_back(mail_id, error)
        return is_ours


def _fetch(mailbox: Mailbox, found: ImapMail) -> None:
    if mailbox.folder != found.folder:
        mailbox.open(found.folder)
    mailbox.wait_at_most(RETRY_SECONDS if found.setbacks else FIRST_TRY_SECONDS)
    # If the server has renumbered its mail, the next look finds this one again.
    if mailbox.validity == found.validity and _store_if_ours(mailbox, found):
        mailbox.mark_seen(found.uid)
    _forget(found.id)


def _store_if_ours(mailbox: Mailbox, found: ImapMail) -> bool:
    glimpse = mailbox.glimpse(found.uid)
    if glimpse is None:
        return False
    headers = parse_mail(glimpse.headers)
    key = find_key(key_of(headers, None))
    if not (may_be_ours(headers) and (key or found.folder == main_folder())):
        return False
    _note_game(found.id, key.game_id if key else None)
    if glimpse.size <= MAX_MAIL_BYTES:
        with room_for(glimpse.size):
            if len(raw := mailbox.whole(found.uid)) <= MAX_MAIL_BYTES:
                if is_ours := is_worth_storing(parse_mail(raw)):
                    store_mail(raw, None, None, way_in="imap")
                return is_ours
    if key:
        store_headers(glimpse.headers, way_in="imap")
    return key is not None


@transactional
def _note_game(mail_id: int, game_id: str | None) -> None:
    """So that, should its body not come, that game's time-outs wait for it."""
    db.session.execute(update(ImapMail).filter_by(id=mail_id).values(game_id=game_id))


@transactional
def _forget(mail_id: int) -> None:
    db.session.execute(delete(ImapMail).filter_by(id=mail_id))


@transactional
def _set_back(mail_id: int, error: Exception) -> None:
    """It is tried for as long as it is in the mailbox."""
    if found := db.session.get(ImapMail, mail_id):
        is_expected = isinstance(error, Withheld | MailboxTrouble)
        found.remark = one_line(str(error))[:500] if is_expected else f"Fetching it failed: {type(error).__name__}"
        found.due_at = now() + backoff(found.setbacks, LONGEST_PAUSE_SWEEPS)
        found.setbacks += 1


IMAP_MAIL = Queue(Job.IMAP, _due_mail, lambda: nullcontext(_take_up), _set_back, threads=lambda: 2)
