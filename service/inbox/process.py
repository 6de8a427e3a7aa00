"""Reading stored mail, in order: robot, key, sender, text, commands."""

import logging
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from service.accounts.models import ReplyKey
from service.accounts.people import user_at
from service.accounts.reply_keys import find_key
from service.base.database import db, transactional
from service.base.outbox import queue_letter
from service.base.rate_limits import Allowance
from service.inbox.answering import IDLE_ANSWERS, Outcome, answer_reply
from service.inbox.models import Arrival, Fate
from service.inbox.reading.message import Mail, parse_mail
from service.inbox.reading.robots import robot_of
from service.inbox.reading.typed import typed_text
from service.inbox.receive import key_of

BATCH = 50
STRANGER_NOTES = Allowance("stranger", most=3, per=timedelta(days=1))

log = logging.getLogger(__name__)


def read_inbox() -> int:
    """Read a batch of the mail that waits, and return how many there were."""
    unread = db.session.scalars(select(Arrival.id).filter_by(fate=Fate.UNREAD).order_by(Arrival.id).limit(BATCH)).all()
    for arrival_id in unread:
        try:
            mail = parse_mail(db.session.get_one(Arrival, arrival_id).raw or b"")
            _read(arrival_id, mail, typed_text(mail))
        except OperationalError:
            raise  # the database's trouble is not the mail's, and the next sweep tries again
        except Exception as error:
            log.exception("Mail %s is kept for a moderator, because reading it failed", arrival_id)
            _keep(arrival_id, type(error).__name__)
    return len(unread)


def _lock_unread(arrival_id: int) -> Arrival | None:
    return db.session.scalar(select(Arrival).filter_by(id=arrival_id, fate=Fate.UNREAD).with_for_update())


@transactional
def _read(arrival_id: int, mail: Mail, typed: str) -> None:
    if arrival := _lock_unread(arrival_id):
        arrival.fate, arrival.remark = _act_on(arrival, mail, typed)


def _act_on(arrival: Arrival, mail: Mail, typed: str) -> Outcome:
    if robot := robot_of(mail, arrival.envelope_sender):
        return Outcome(Fate.IGNORED, f"{robot.kind}: {robot.reason}")
    written_key = key_of(mail, arrival.envelope_recipient)
    key = find_key(written_key) if written_key else None
    if written_key and (key is None or key.revoked_at):
        return Outcome(Fate.IGNORED, "Its key is unknown or revoked.")
    if key and mail.sender != key.user.email:
        return _tell_owner_of_stranger(key, mail)
    if key and key.game_id:
        return answer_reply(key, mail, typed)
    return _explain_missing_key(mail)


def _tell_owner_of_stranger(key: ReplyKey, mail: Mail) -> Outcome:
    if STRANGER_NOTES.take(key.user_id):
        paragraphs = [
            f"A reply to one of your mails came from {mail.sender or 'no clear address'}, so nothing in it was played.",
            f"If that was you, send it again from {key.user.email}. If not, no harm is done.",
        ]
        queue_letter(
            "stranger", key.user_id, key.game_id, subject="A reply from another address", paragraphs=paragraphs
        )
    return Outcome(Fate.REFUSED, "It came from another address than the seat's.")


def _explain_missing_key(mail: Mail) -> Outcome:
    user = user_at(mail.sender)
    if user is None:
        return Outcome(Fate.IGNORED, "It has no key, and its sender is unknown.")
    if IDLE_ANSWERS.take(user.id):
        paragraphs = ["We cannot tell which game you mean. Please answer the latest mail of that game, with Reply."]
        queue_letter("refusal", user.id, subject="Which game?", paragraphs=paragraphs, in_reply_to=mail.message_id)
    return Outcome(Fate.REFUSED, "It has no key.")


@transactional
def _keep(arrival_id: int, fault: str) -> None:
    arrival = _lock_unread(arrival_id)
    if arrival is None:
        return
    arrival.fate, arrival.remark = Fate.KEPT, f"Reading it failed: {fault}"
    if arrival.user_id and IDLE_ANSWERS.take(arrival.user_id):
        paragraphs = [
            "Seapost ran into a fault while reading your mail, so nothing in it was played. It is kept for a moderator."
        ]
        queue_letter(
            "refusal", arrival.user_id, arrival.game_id, subject="We could not read your mail", paragraphs=paragraphs
        )
