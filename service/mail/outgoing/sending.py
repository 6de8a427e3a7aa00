"""Working through the outbox. A letter is claimed, sent, and only then marked; one bad letter holds up no other."""

import logging
from datetime import datetime, timedelta

from sqlalchemy import func, select, update

from service.accounts.models import ReplyKey, User
from service.base.database import db, transactional
from service.base.locks import try_lock
from service.base.outages import is_outage
from service.base.runtime import now, settings
from service.base.wording import one_line
from service.delivery.mail_types import Resend
from service.delivery.outbox import DeliveryStatus, OutgoingMail, queue_mail
from service.delivery.reply_keys import register_key
from service.delivery.suppressions import SuppressionReason, suppression_of
from service.games.lobby.joining import lapse_invitations
from service.games.models import Player
from service.games.play.clock_updates import excuse_late_mail
from service.games.reachability import doubt_invitation, note_bounce
from service.mail.outgoing.composing import compose
from service.mail.outgoing.content import Content
from service.mail.outgoing.mime import build_message
from service.mail.outgoing.rejections import Rejected, ServerDown
from service.mail.outgoing.transports import CutOff, Transport, open_transport

BATCH = 50
LATE = timedelta(seconds=60)
UNDER_WAY = "It is being sent."  # a remark that stays if its sender dies
GIVE_UP_AFTER = timedelta(days=5)
FEWEST_TRIES = 10  # so that a letter which grew old in an outage is not given up at its first setback
MAX_FAULTS = 5

# The longest wait between two tries, in sweeps.
SERVER_DOWN_SWEEPS = 12
REJECTED_SWEEPS = 720

log = logging.getLogger(__name__)


def send_outbox() -> int:
    """Send a batch of the letters that are due, and return how many were dealt with."""
    lapse_invitations()
    waiting = select(OutgoingMail.id, OutgoingMail.user_id).where(
        OutgoingMail.status == DeliveryStatus.QUEUED, OutgoingMail.due_at <= now()
    )
    batch = sorted(db.session.execute(waiting.order_by(OutgoingMail.due_at, OutgoingMail.id).limit(BATCH)))
    if not batch:
        return 0
    dealt_with, left_to_others = 0, set()
    try:
        with open_transport() as transport:
            for letter_id, reader_id in batch:
                # One worker at a time writes to a reader, as each letter goes on from where the last one ended.
                with try_lock("outbox", reader_id) as is_ours:
                    if not is_ours:
                        left_to_others.add(reader_id)
                    elif reader_id not in left_to_others and _claim(letter_id):
                        _send(letter_id, transport)
                        dealt_with += 1
    except CutOff as error:
        log.warning("The mail server broke off: %s", error)
        return dealt_with + 1  # the others go over a new connection
    except ServerDown as error:
        log.warning("The mail server cannot be used: %s", error)
        _wait_for_the_server([letter_id for letter_id, _ in batch], str(error))
    return dealt_with


@transactional
def _claim(letter_id: int) -> bool:
    """If its sender dies, it is due again a sweep later, and later each time, lest it be the cause."""
    due = select(OutgoingMail).where(
        OutgoingMail.id == letter_id, OutgoingMail.status == DeliveryStatus.QUEUED, OutgoingMail.due_at <= now()
    )
    letter = db.session.scalar(due.with_for_update())
    if letter is None:
        return False
    if letter.remark == UNDER_WAY:
        letter.attempts += 1
        letter.setbacks += 1
    letter.due_at, letter.remark = _after(letter.setbacks, REJECTED_SWEEPS), UNDER_WAY
    return True


def _send(letter_id: int, transport: Transport) -> None:
    letter = db.session.get_one(OutgoingMail, letter_id)
    # The answer to someone's own mail is asked for, and so is the one that confirms their `stop`.
    if not letter.is_answer and (stop := suppression_of(letter.address)):
        _finish(letter_id, DeliveryStatus.DROPPED, f"Mail to this address is stopped: {stop.why}.")
        return
    if letter.game_id and db.session.get_one(User, letter.user_id).banned_at:
        _finish(letter_id, DeliveryStatus.DROPPED, "Its reader is banned.")
        return
    if letter.game_id and not letter.is_answer and not db.session.get_one(User, letter.user_id).wants(letter.kind):
        _finish(letter_id, DeliveryStatus.DROPPED, "Its reader has switched such mail off.")
        return
    if letter.kind == "turn" and letter.game_id and (letter.attempts or now() - letter.created_at > LATE):
        excuse_late_mail(letter.game_id, letter.user_id)
    try:
        content = compose(letter)
        if content is None:
            _finish(letter_id, DeliveryStatus.DROPPED, "It was out of date, or had nothing new to say.")
            return
        envelope = build_message(letter, content)
        register_key(letter_id, content.decision, content.confirms)
        transport.send(envelope)
    except ServerDown as error:
        _wait_for_the_server([letter_id], str(error), claimed=True)
        raise
    except Rejected as error:
        _note_rejection(letter_id, error)
    except Exception as error:
        if is_outage(error):
            raise
        log.exception("Letter %s could not be written", letter_id)
        reason = f"It could not be written: {type(error).__name__}"
        if letter.setbacks >= MAX_FAULTS:
            _finish(letter_id, DeliveryStatus.FAILED, reason)
        else:
            _set_back(letter_id, reason)
    else:
        _mark_sent(letter_id, content, envelope.text)


@transactional
def _note_rejection(letter_id: int, error: Rejected) -> None:
    letter = db.session.get_one(OutgoingMail, letter_id)
    is_hopeless = letter.setbacks >= FEWEST_TRIES and now() - letter.created_at > GIVE_UP_AFTER
    if not (error.is_final or is_hopeless):
        _set_back(letter_id, str(error))
        return
    _finish(letter_id, DeliveryStatus.FAILED, str(error))
    if bounce := error.bounce if error.is_final else SuppressionReason.SOFT_BOUNCE:
        note_bounce(letter, bounce, str(error))
    else:
        doubt_invitation(letter)


@transactional
def _set_back(letter_id: int, reason: str) -> None:
    letter = db.session.get_one(OutgoingMail, letter_id)
    _put_off(letter, reason, letter.setbacks, REJECTED_SWEEPS)
    letter.setbacks += 1


@transactional
def _wait_for_the_server(letter_ids: list[int], reason: str, *, claimed: bool = False) -> None:
    """No letter is ever given up for this. One that another worker has claimed is left to it."""
    queued = select(OutgoingMail).where(OutgoingMail.id.in_(letter_ids), OutgoingMail.status == DeliveryStatus.QUEUED)
    for letter in db.session.scalars(queued.with_for_update(skip_locked=not claimed)):
        if claimed or letter.due_at <= now():
            _put_off(letter, reason, letter.attempts, SERVER_DOWN_SWEEPS)


def _put_off(letter: OutgoingMail, reason: str, failures: int, most_sweeps: int) -> None:
    letter.due_at = _after(failures, most_sweeps)
    letter.attempts += 1
    letter.remark = one_line(reason)[:500]


def _after(failures: int, most_sweeps: int) -> datetime:
    sweeps = min(2 ** min(failures, 20), most_sweeps)
    return now() + timedelta(seconds=sweeps * settings().sweep_seconds)


@transactional
def _finish(letter_id: int, status: DeliveryStatus, remark: str | None) -> OutgoingMail:
    letter = db.session.get_one(OutgoingMail, letter_id)
    letter.status, letter.finished_at, letter.remark = status, now(), remark and one_line(remark)[:500]
    return letter


@transactional
def _mark_sent(letter_id: int, content: Content, text: str) -> None:
    letter = _finish(letter_id, DeliveryStatus.SENT, None)
    letter.subject, letter.text = one_line(content.subject), text
    if content.told_through is not None:
        reader = update(Player).filter_by(game_id=letter.game_id, user_id=letter.user_id)
        behind = reader.where(Player.told_through <= content.told_through)
        db.session.execute(behind.values(told_through=content.told_through, told_at=now()))
    if letter.attempts and content.replies and _took_a_later_prompts_place(letter):
        queue_mail(Resend(), letter.user_id, letter.game_id)


def _took_a_later_prompts_place(letter: OutgoingMail) -> bool:
    """An earlier try may have arrived unrecorded, and many inboxes hide a second mail with the same Message-ID."""
    first_try = select(func.min(ReplyKey.created_at)).filter_by(letter_token=letter.token).scalar_subquery()
    prompts = select(OutgoingMail.id).filter_by(game_id=letter.game_id, user_id=letter.user_id, kind="turn")
    unsent = prompts.where(OutgoingMail.created_at > first_try, OutgoingMail.status != DeliveryStatus.SENT)
    return db.session.scalar(unsent.limit(1)) is not None
