"""Reading stored mail, in order: robot, key, sender, text, commands."""

from contextlib import nullcontext
from zlib import crc32

from sqlalchemy import func, select

from rules.state.message import Message
from service.accounts.second_addresses import may_answer_for
from service.base.addresses import is_postmaster
from service.base.database import db, transactional
from service.base.locks import try_lock
from service.base.queues import BATCH, Doubt, Item, Queue, look_afresh, work_through
from service.base.runtime import Job
from service.base.settings import MAX_MAIL_BYTES
from service.delivery.inbox import IncomingMail, MailResult, MailStatus
from service.delivery.mail_types import Note
from service.delivery.outbox import queue_mail
from service.delivery.reply_keys import find_key
from service.games.reachability import note_bounce, stop_mail
from service.mail.incoming.answer_limits import answer_idly, may_answer_idly
from service.mail.incoming.matching import key_of, sent_mail_returned_by, unsubscriber_of
from service.mail.incoming.receive import KEPT_OF_IGNORED, LARGE_BYTES
from service.mail.incoming.senders import act_with_key, act_without_key
from service.mail.outgoing.outcomes import note_returned
from service.mail.parsing.bounces.judge import Trouble
from service.mail.parsing.message import Mail, parse_mail
from service.mail.parsing.robots import Robot, robot_of
from service.mail.parsing.typed import typed_text

THREADS = 2

_LANE = func.coalesce(IncomingMail.game_id, IncomingMail.sender)
_BAD_NEWS = ("hard-bounce", "soft-bounce", "complaint")


def read_inbox() -> int:
    """The worker's job."""
    return work_through(INBOX)


def _unread_mail() -> list[Item[int]]:
    """A game's mail is read in the order in which it came, and so is a sender's other mail."""
    is_large = func.length(IncomingMail.raw) > LARGE_BYTES
    unread = select(IncomingMail.id, _LANE, is_large).where(IncomingMail.fate == MailStatus.UNREAD)
    return [
        Item(incoming_id, name, Doubt.UNTRIED if large else Doubt.NONE)
        for incoming_id, name, large in db.session.execute(unread.order_by(IncomingMail.id).limit(BATCH))
    ]


def _take_up(incoming_id: int) -> bool:
    """The lock comes first, so that no two workers load one mail."""
    lane = db.session.scalar(select(_LANE).where(IncomingMail.id == incoming_id)) or ""
    with try_lock("inbox", crc32(lane.encode())) as is_ours:
        look_afresh()
        unread = select(IncomingMail.raw).filter_by(id=incoming_id, fate=MailStatus.UNREAD)
        if is_ours and (row := db.session.execute(unread).first()):
            mail = parse_mail(row.raw or b"")
            _read(incoming_id, mail, typed_text(mail))
        return is_ours


def _lock_unread(incoming_id: int) -> IncomingMail | None:
    return db.session.scalar(select(IncomingMail).filter_by(id=incoming_id, fate=MailStatus.UNREAD).with_for_update())


@transactional
def _read(incoming_id: int, mail: Mail, typed: str) -> None:
    if incoming := _lock_unread(incoming_id):
        incoming.fate, incoming.remark = _act_on(incoming, mail, typed)
        if incoming.fate == MailStatus.IGNORED and len(mail.root.raw) > KEPT_OF_IGNORED:
            incoming.raw = mail.root.raw[:KEPT_OF_IGNORED]


def _act_on(incoming: IncomingMail, mail: Mail, typed: str) -> MailResult:
    if user := unsubscriber_of(mail):
        stop_mail(user)
        return MailResult(MailStatus.RAN, "It unsubscribes.")
    if robot := robot_of(mail, incoming.envelope_sender):
        return _note_robot(robot, mail, incoming)
    if is_postmaster(incoming.envelope_recipient or ""):
        return MailResult(MailStatus.IGNORED, "It is for the postmaster, and a moderator can read it here.")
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
        if robot.verdict and robot.verdict.trouble is Trouble.SENDING:
            note_returned(sent, robot.verdict)
        else:
            note_bounce(sent, robot.kind, robot.reason)
    return MailResult(MailStatus.IGNORED, f"{robot.kind}: {robot.reason}")


@transactional
def _keep(incoming_id: int, error: Exception) -> None:
    incoming = _lock_unread(incoming_id)
    if incoming is None:
        return
    incoming.fate, incoming.remark = MailStatus.KEPT, f"Reading it failed: {type(error).__name__}"
    if incoming.user_id and incoming.envelope_sender != "" and may_answer_idly(incoming.user_id, incoming.game_id):
        kept = Message(
            "Seapost ran into a fault while reading your mail, so nothing in it was played. It is kept for a moderator."
        )
        queue_mail(Note("refusal", Message("We could not read your mail"), (kept,)), incoming.user_id, incoming.game_id)


INBOX = Queue(Job.INBOX, _unread_mail, lambda: nullcontext(_take_up), _keep, threads=lambda: THREADS)
