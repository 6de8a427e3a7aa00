"""Looking for new mail in the IMAP mailbox, and in its spam folder. What is found waits in a queue to be fetched."""

import logging
from datetime import date, datetime, timedelta

from imap_tools import MailboxFolderSelectError

from service.base.database import db, transactional
from service.base.queues import work_through
from service.base.runtime import now, settings
from service.delivery.inbox import ImapCursor, ImapMail, account_name, mailbox_is_local, mailbox_name, main_folder
from service.mail.incoming.fetching import IMAP_MAIL
from service.mail.incoming.imap import Mailbox, MailboxTrouble
from service.mail.incoming.kept_connection import POLITE_PAUSE, kept_connection

LOOK_BACK = timedelta(days=7)  # when no UID is known to go on from

log = logging.getLogger(__name__)


def poll_mailbox() -> int:
    """The worker's job: look if it is time to, and fetch a batch."""
    kept = kept_connection()
    if not (settings().imap_url and kept.is_ready):
        return 0
    if kept.has_news or mailbox_is_local() or _take_turn():
        kept.has_news = False
        try:
            with kept.using() as mailbox:
                _look(mailbox)
        except MailboxTrouble as trouble:
            if _note_trouble(trouble.message):
                log.warning("Replies cannot be fetched, and Seapost keeps trying. %s", trouble.message)
            return 0
    return work_through(IMAP_MAIL)


def _look(mailbox: Mailbox) -> None:
    began = now()
    db.session.rollback()  # hold no snapshot of the database while the server is asked
    if spam := mailbox.spam_folder:
        try:
            _look_in(mailbox, spam, began)
        except MailboxFolderSelectError:
            log.warning("The spam folder cannot be opened, and is left out until the next sign-in")
            mailbox.spam_folder = None
    _look_in(mailbox, main_folder(), began)


def _look_in(mailbox: Mailbox, folder: str, began: datetime) -> None:
    mailbox.open(folder)
    uids = mailbox.uids_after(*_where_to_go_on(folder, mailbox.validity))
    _queue_found(folder, mailbox.validity, uids, began)


def _where_to_go_on(folder: str, validity: int) -> tuple[int, date | None]:
    """When the server has renumbered its mail, recent mail is looked at again. What we have already is a duplicate."""
    cursor = db.session.get(ImapCursor, mailbox_name(folder), populate_existing=True)
    last = cursor.last_uid if cursor and cursor.validity == validity else 0
    since = (cursor.read_through if cursor else None) or now()
    db.session.rollback()
    return last, None if last else (since - LOOK_BACK).date()


def _locked_cursor(folder: str) -> ImapCursor:
    cursor = db.session.get(ImapCursor, mailbox_name(folder), with_for_update=True)
    if cursor is None:
        cursor = ImapCursor(mailbox=mailbox_name(folder), last_uid=0, next_poll_at=now())
        db.session.add(cursor)
    return cursor


@transactional
def _queue_found(folder: str, validity: int, uids: list[int], began: datetime) -> None:
    cursor = _locked_cursor(folder)
    last = cursor.last_uid if cursor.validity == validity else 0
    db.session.add_all(
        ImapMail(mailbox=account_name(), folder=folder, validity=validity, uid=uid, found_at=began, due_at=began)
        for uid in uids
        if uid > last
    )
    cursor.validity, cursor.last_uid, cursor.trouble = validity, max([last, *uids]), None
    cursor.read_through = max(began, cursor.read_through or began)


@transactional
def _take_turn() -> bool:
    """However many workers there are, one of them looks in each pause."""
    cursor = _locked_cursor(main_folder())
    if is_due := cursor.next_poll_at <= now():
        cursor.next_poll_at = now() + POLITE_PAUSE
    return is_due


@transactional
def _note_trouble(message: str) -> bool:
    """Whether it is news."""
    cursor = _locked_cursor(main_folder())
    before, cursor.trouble = cursor.trouble, message
    return before != message
