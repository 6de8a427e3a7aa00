"""Fetching mail over IMAP. The mailbox may hold other mail too, which stays exactly as it is."""

import logging
from datetime import date, datetime, timedelta
from urllib.parse import urlsplit

from sqlalchemy.exc import SQLAlchemyError

from service.accounts.second_addresses import user_writing_from
from service.base.addresses import tag_of
from service.base.database import db, transactional
from service.base.hosts import is_loopback_host
from service.base.runtime import now, settings
from service.base.settings import MAX_MAIL_BYTES
from service.delivery.inbox import ImapCursor, mailbox_name
from service.delivery.reply_keys import find_key
from service.mail.incoming.account_mail import asks_for_something
from service.mail.incoming.imap import Folder, MailboxTrouble, open_folder
from service.mail.incoming.matching import key_of, sent_mail_named_in, sent_mail_returned_by, unsubscriber_of
from service.mail.incoming.receive import store_headers, store_mail
from service.mail.incoming.senders import wants_to_sign_up
from service.mail.parsing.message import Mail, parse_mail
from service.mail.parsing.robots import robot_of
from service.mail.parsing.typed import typed_text

BATCH = 50
POLITE_PAUSE = timedelta(seconds=20)  # providers lock out a program that signs in every few seconds
LOOK_BACK = timedelta(days=7)  # when no UID is known to go on from

log = logging.getLogger(__name__)


def poll_mailbox() -> int:
    """Look at a batch of new mail, and return how many more wait."""
    began = now()
    if not settings().imap_url or not _is_due(began):
        return 0
    try:
        with open_folder() as folder:
            last, since = _where_to_go_on(folder.validity)
            uids = folder.uids_after(last, since)
            for uid in uids[:BATCH]:
                if _take(folder, uid):
                    folder.mark_seen(uid)
                _passed(uid)
    except MailboxTrouble as trouble:
        if _note_trouble(trouble.message):
            log.warning("Replies cannot be fetched, and Seapost keeps trying. %s", trouble.message)
        return 0
    _note_poll(began, is_complete=len(uids) <= BATCH)
    return len(uids[BATCH:])


def _take(folder: Folder, uid: int) -> bool:
    """Store the mail if it is meant for Seapost."""
    db.session.rollback()  # hold no snapshot of the database while the server is asked
    glimpse = folder.glimpse(uid)
    if glimpse is None or not _may_be_ours(headers := parse_mail(glimpse.headers)):
        return False
    if glimpse.size <= MAX_MAIL_BYTES and len(raw := folder.whole(uid)) <= MAX_MAIL_BYTES:
        if is_ours := _is_worth_storing(parse_mail(raw)):
            store_mail(raw, None, None, way_in="imap")
    elif is_ours := _has_our_key(headers):
        store_headers(glimpse.headers, way_in="imap")
    return is_ours


def _is_worth_storing(mail: Mail) -> bool:
    try:
        return _is_ours(mail)
    except SQLAlchemyError:
        raise
    except Exception:
        log.exception("A mail in the mailbox could not be judged; it is stored, so that it holds up no other")
        return True


def _has_our_key(mail: Mail) -> bool:
    return find_key(key_of(mail, None)) is not None


def _is_to_us(mail: Mail) -> bool:
    return any(tag_of(address) is not None for address in mail.recipients)


def _may_be_ours(headers: Mail) -> bool:
    """Other people's mail is not even downloaded."""
    if unsubscriber_of(headers):
        return True
    if robot := robot_of(headers, None):
        may_hold_ours = robot.kind.endswith("bounce") or headers.root.content_type == "multipart/report"
        return robot.kind != "own-mail" and (may_hold_ours or _is_ours(headers))
    is_welcome = settings().open_signup or user_writing_from(headers.sender) is not None
    return _has_our_key(headers) or (is_welcome and _is_to_us(headers))


def _is_ours(mail: Mail) -> bool:
    """A player may write to the mailbox's owner too, so a mail with no key must answer ours or hold a command."""
    if unsubscriber_of(mail):
        return True
    if robot := robot_of(mail, None):
        return sent_mail_returned_by(robot, mail, None) is not None
    if _has_our_key(mail):
        return True
    if user_writing_from(mail.sender) is None:
        return wants_to_sign_up(mail, typed_text(mail))
    return sent_mail_named_in(mail.references[:1]) is not None or asks_for_something(mail, typed_text(mail))


def _bookmark() -> ImapCursor:
    bookmark = db.session.get(ImapCursor, mailbox_name(), with_for_update=True)
    if bookmark is None:
        bookmark = ImapCursor(mailbox=mailbox_name(), last_uid=0, next_poll_at=now())
        db.session.add(bookmark)
    return bookmark


@transactional
def _is_due(instant: datetime) -> bool:
    if is_loopback_host(urlsplit(settings().imap_url or "").hostname or ""):
        return True
    bookmark = _bookmark()
    if is_due := bookmark.next_poll_at <= now():
        bookmark.next_poll_at = instant + POLITE_PAUSE
    return is_due


@transactional
def _where_to_go_on(validity: int) -> tuple[int, date | None]:
    """When the server has renumbered its mail, recent mail is looked at again. What we have already is a duplicate."""
    bookmark = _bookmark()
    if bookmark.validity != validity:
        bookmark.validity, bookmark.last_uid = validity, 0
    return bookmark.last_uid, ((bookmark.read_through or now()) - LOOK_BACK).date() if not bookmark.last_uid else None


@transactional
def _passed(uid: int) -> None:
    bookmark = _bookmark()
    bookmark.last_uid = max(bookmark.last_uid, uid)


@transactional
def _note_trouble(message: str) -> bool:
    """Whether it is news."""
    bookmark = _bookmark()
    before, bookmark.trouble = bookmark.trouble, message
    return before != message


@transactional
def _note_poll(began: datetime, *, is_complete: bool) -> None:
    bookmark = _bookmark()
    bookmark.trouble = None
    if is_complete:
        bookmark.read_through = max(began, bookmark.read_through or began)
    else:
        bookmark.next_poll_at = now()
