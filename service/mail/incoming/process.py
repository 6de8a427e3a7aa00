"""Reading stored mail, in order: robot, key, sender, text, commands."""

import logging

from sqlalchemy import select

from rules.state.message import Message
from service.accounts.second_addresses import may_answer_for
from service.base.database import db, transactional
from service.base.outages import is_outage
from service.base.settings import MAX_MAIL_BYTES
from service.delivery.inbox import IncomingMail, MailResult, MailStatus
from service.delivery.mail_types import Note
from service.delivery.outbox import queue_mail
from service.delivery.reply_keys import find_key
from service.games.reachability import note_bounce, stop_mail
from service.mail.incoming.answer_limits import answer_idly, may_answer_idly
from service.mail.incoming.matching import key_of, sent_mail_returned_by, unsubscriber_of
from service.mail.incoming.senders import act_with_key, act_without_key
from service.mail.parsing.message import Mail, parse_mail
from service.mail.parsing.robots import Robot, robot_of
from service.mail.parsing.typed import typed_text

BATCH = 50

_BAD_NEWS = ("hard-bounce", "soft-bounce", "complaint")

log = logging.getLogger(__name__)


def read_inbox() -> int:
    """Read a batch of the mail that waits, and return how many there were."""
    unread = db.session.scalars(
        select(IncomingMail.id).filter_by(fate=MailStatus.UNREAD).order_by(IncomingMail.id).limit(BATCH)
    ).all()
    for incoming_id in unread:
        try:
            mail = parse_mail(db.session.get_one(IncomingMail, incoming_id).raw or b"")
            _read(incoming_id, mail, typed_text(mail))
        except Exception as error:
            if is_outage(error):
                raise  # the database's trouble is not the mail's, and the next sweep tries again
            log.exception("Mail %s is kept for a moderator, because reading it failed", incoming_id)
            _keep(incoming_id, type(error).__name__)
    return len(unread)


def _lock_unread(incoming_id: int) -> IncomingMail | None:
    return db.session.scalar(select(IncomingMail).filter_by(id=incoming_id, fate=MailStatus.UNREAD).with_for_update())


@transactional
def _read(incoming_id: int, mail: Mail, typed: str) -> None:
    if incoming := _lock_unread(incoming_id):
        incoming.fate, incoming.remark = _act_on(incoming, mail, typed)


def _act_on(incoming: IncomingMail, mail: Mail, typed: str) -> MailResult:
    if user := unsubscriber_of(mail):
        stop_mail(user)
        return MailResult(MailStatus.RAN, "It unsubscribes.")
    if robot := robot_of(mail, incoming.envelope_sender):
        return _note_robot(robot, mail, incoming)
    written_key = key_of(mail, incoming.envelope_recipient)
    key = find_key(written_key)
    if incoming.is_too_large:
        if key and may_answer_for(key.user, mail.sender):
            limit = Message(
                "Your mail has more than {size} MB, so nothing in it was played. "
                "Please send it again without attachments.",
                size=MAX_MAIL_BYTES // 2**20,
            )
            answer_idly(mail, Note("refusal", Message("Too large"), (limit,)), key.user_id, key.game_id)
        return MailResult(MailStatus.REFUSED, "It is too large.")
    if key:
        return act_with_key(key, mail, typed)
    return MailResult(MailStatus.IGNORED, "Its key is unknown.") if written_key else act_without_key(mail, typed)


def _note_robot(robot: Robot, mail: Mail, incoming: IncomingMail) -> MailResult:
    if robot.kind in _BAD_NEWS:
        sent = sent_mail_returned_by(robot, mail, incoming.envelope_recipient)
        if sent is None:
            return MailResult(MailStatus.IGNORED, f"{robot.kind} of no mail of ours: {robot.reason}")
        incoming.user_id, incoming.game_id = sent.user_id, sent.game_id
        note_bounce(sent, robot.kind, robot.reason)
    return MailResult(MailStatus.IGNORED, f"{robot.kind}: {robot.reason}")


@transactional
def _keep(incoming_id: int, fault: str) -> None:
    incoming = _lock_unread(incoming_id)
    if incoming is None:
        return
    incoming.fate, incoming.remark = MailStatus.KEPT, f"Reading it failed: {fault}"
    if incoming.user_id and incoming.envelope_sender != "" and may_answer_idly(incoming.user_id, incoming.game_id):
        kept = Message(
            "Seapost ran into a fault while reading your mail, so nothing in it was played. It is kept for a moderator."
        )
        queue_mail(Note("refusal", Message("We could not read your mail"), (kept,)), incoming.user_id, incoming.game_id)
