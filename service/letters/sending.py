"""Working through the outbox. A letter is claimed, sent, and only then marked; one bad letter holds up no other."""

import logging
from datetime import timedelta

from sqlalchemy import select, update
from sqlalchemy.exc import SQLAlchemyError

from service.accounts.reply_keys import register_key
from service.base.database import db, transactional
from service.base.outbox import Delivery, Letter
from service.base.runtime import now, settings
from service.games.models import Player
from service.letters.carriers import Carrier, Rejected, ServerDown, open_carrier
from service.letters.content import Content
from service.letters.envelope import seal
from service.letters.kinds import compose
from service.letters.wording import one_line

BATCH = 50
CLAIM = timedelta(seconds=60)  # after this, a letter whose sender died is free again
GIVE_UP_AFTER = timedelta(days=5)
MAX_FAULTS = 5

# The longest wait between two tries, in sweeps.
SERVER_DOWN_SWEEPS = 12
REJECTED_SWEEPS = 720

log = logging.getLogger(__name__)


def send_outbox() -> int:
    """Send a batch of the letters that are due, and return how many were dealt with."""
    waiting = select(Letter.id).where(Letter.status == Delivery.QUEUED, Letter.due_at <= now())
    letter_ids = sorted(db.session.scalars(waiting.order_by(Letter.due_at).limit(BATCH)))
    if not letter_ids:
        return 0
    dealt_with = 0
    try:
        with open_carrier() as carrier:
            for letter_id in letter_ids:
                if _claim(letter_id):
                    _send(letter_id, carrier)
                    dealt_with += 1
    except ServerDown as error:
        log.warning("The mail server cannot be used: %s", error)
        _put_off(letter_ids[dealt_with:], str(error), SERVER_DOWN_SWEEPS)
    return dealt_with


@transactional
def _claim(letter_id: int) -> bool:
    free = update(Letter).where(Letter.id == letter_id, Letter.status == Delivery.QUEUED, Letter.due_at <= now())
    return db.session.scalar(free.values(due_at=now() + CLAIM).returning(Letter.id)) is not None


def _send(letter_id: int, carrier: Carrier) -> None:
    letter = db.session.get_one(Letter, letter_id)
    try:
        content = compose(letter)
        if content is None:
            _finish(letter_id, Delivery.DROPPED, "It was out of date, or had nothing new to say.")
            return
        envelope = seal(letter, content)
        register_key(letter_id, content.decision, content.confirms)
        carrier.send(envelope)
    except (ServerDown, SQLAlchemyError):
        raise
    except Rejected as error:
        if error.is_final or now() - letter.created_at > GIVE_UP_AFTER:
            _finish(letter_id, Delivery.FAILED, str(error))
        else:
            _put_off([letter_id], str(error), REJECTED_SWEEPS)
    except Exception as error:
        log.exception("Letter %s could not be written", letter_id)
        if letter.attempts >= MAX_FAULTS:
            _finish(letter_id, Delivery.FAILED, f"It could not be written: {type(error).__name__}")
        else:
            _put_off([letter_id], f"It could not be written: {type(error).__name__}", REJECTED_SWEEPS)
    else:
        _mark_sent(letter_id, content)


@transactional
def _put_off(letter_ids: list[int], reason: str, most_sweeps: int) -> None:
    for letter in db.session.scalars(select(Letter).where(Letter.id.in_(letter_ids), Letter.status == Delivery.QUEUED)):
        sweeps = min(2 ** min(letter.attempts, 20), most_sweeps)
        letter.due_at = now() + timedelta(seconds=sweeps * settings().sweep_seconds)
        letter.attempts += 1
        letter.remark = one_line(reason)[:500]


@transactional
def _finish(letter_id: int, status: Delivery, remark: str | None) -> Letter:
    letter = db.session.get_one(Letter, letter_id)
    letter.status, letter.finished_at, letter.remark = status, now(), remark and one_line(remark)[:500]
    return letter


@transactional
def _mark_sent(letter_id: int, content: Content) -> None:
    letter = _finish(letter_id, Delivery.SENT, None)
    letter.subject = one_line(content.subject)
    if content.told_through is not None:
        reader = update(Player).filter_by(game_id=letter.game_id, user_id=letter.user_id)
        behind = reader.where(Player.told_through <= content.told_through)
        db.session.execute(behind.values(told_through=content.told_through, told_at=now()))
