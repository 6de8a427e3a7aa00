"""Working through the outbox. A mail is claimed, sent, and only then marked; one bad mail holds up no other."""

import logging
from datetime import timedelta

from sqlalchemy import func, select, update

from service.accounts.models import ReplyKey
from service.base.backoff import backoff
from service.base.database import db, transactional
from service.base.locks import try_lock
from service.base.outages import is_outage
from service.base.runtime import now
from service.base.wording import one_line
from service.delivery.mail_types import Prompt, Resend
from service.delivery.outbox import DeliveryStatus, OutgoingMail, queue_mail
from service.delivery.reply_keys import register_key
from service.delivery.suppressions import SuppressionReason
from service.games.lobby.joining import lapse_invitations
from service.games.models import Player
from service.games.play.clock_updates import excuse_late_mail
from service.games.reachability import doubt_invitation, note_bounce
from service.mail.outgoing.composing import compose
from service.mail.outgoing.content import Content
from service.mail.outgoing.mime import Envelope, build_message
from service.mail.outgoing.policy import ANOTHER_WILL_ASK, reason_to_drop
from service.mail.outgoing.recipient import Recipient
from service.mail.outgoing.rejections import Rejected, ServerDown
from service.mail.outgoing.transports import CutOff, Transport, open_transport

BATCH = 50
LATE = timedelta(seconds=60)
UNDER_WAY = "It is being sent."  # a remark that stays if the worker dies
GIVE_UP_AFTER = timedelta(days=5)
FEWEST_TRIES = 10  # so that a mail which grew old in an outage is not given up at its first setback
MAX_FAULTS = 5

# The longest wait between two tries, in sweeps.
SERVER_DOWN_SWEEPS = 12
REJECTED_SWEEPS = 720

log = logging.getLogger(__name__)


def send_outbox() -> int:
    """Send a batch of the mails that are due, and return how many were dealt with."""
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
            for mail_id, user_id in batch:
                # One worker at a time writes to a user, as each mail goes on from where the last one ended.
                with try_lock("outbox", user_id) as is_ours:
                    if not is_ours:
                        left_to_others.add(user_id)
                    elif user_id not in left_to_others and _claim(mail_id):
                        _send(mail_id, transport)
                        dealt_with += 1
    except CutOff as error:
        log.warning("The mail server broke off: %s", error)
        return dealt_with + 1  # the others go over a new connection
    except ServerDown as error:
        log.warning("The mail server cannot be used: %s", error)
        _wait_for_the_server([mail_id for mail_id, _ in batch], str(error))
    return dealt_with


@transactional
def _claim(mail_id: int) -> bool:
    """If the worker dies, the mail comes due again, later each time in case it was the cause."""
    due = select(OutgoingMail).where(
        OutgoingMail.id == mail_id, OutgoingMail.status == DeliveryStatus.QUEUED, OutgoingMail.due_at <= now()
    )
    mail = db.session.scalar(due.with_for_update())
    if mail is None:
        return False
    if mail.remark == UNDER_WAY:
        mail.attempts += 1
        mail.setbacks += 1
    mail.due_at, mail.remark = now() + backoff(mail.setbacks, REJECTED_SWEEPS), UNDER_WAY
    return True


def _send(mail_id: int, transport: Transport) -> None:
    mail = db.session.get_one(OutgoingMail, mail_id)
    try:
        if _is_late_prompt(mail) and reason_to_drop(Recipient(mail)) in (None, ANOTHER_WILL_ASK):
            assert mail.game_id is not None
            excuse_late_mail(mail.game_id, mail.user_id)
        recipient = Recipient(mail)  # loaded after that, for the new deadline
        if reason := reason_to_drop(recipient):
            _finish(mail_id, DeliveryStatus.DROPPED, reason)
            return
        content = compose(recipient)
        envelope = build_message(mail, content)
        register_key(mail_id, content.decision, content.confirms)
        transport.send(envelope)
    except ServerDown as error:
        _wait_for_the_server([mail_id], str(error), claimed=True)
        raise
    except Rejected as error:
        _note_rejection(mail_id, error)
    except Exception as error:
        if is_outage(error):
            raise
        log.exception("Mail %s could not be written", mail_id)
        reason = f"It could not be written: {type(error).__name__}"
        if mail.setbacks >= MAX_FAULTS:
            _finish(mail_id, DeliveryStatus.FAILED, reason)
        else:
            _set_back(mail_id, reason)
    else:
        _mark_sent(mail_id, content, envelope)


def _is_late_prompt(mail: OutgoingMail) -> bool:
    return mail.type == Prompt.type and (mail.attempts > 0 or now() - mail.created_at > LATE)


@transactional
def _note_rejection(mail_id: int, error: Rejected) -> None:
    mail = db.session.get_one(OutgoingMail, mail_id)
    is_hopeless = mail.setbacks >= FEWEST_TRIES and now() - mail.created_at > GIVE_UP_AFTER
    if not (error.is_final or is_hopeless):
        _set_back(mail_id, str(error))
        return
    _finish(mail_id, DeliveryStatus.FAILED, str(error))
    if bounce := error.bounce if error.is_final else SuppressionReason.SOFT_BOUNCE:
        note_bounce(mail, bounce, str(error))
    else:
        doubt_invitation(mail)


@transactional
def _set_back(mail_id: int, reason: str) -> None:
    mail = db.session.get_one(OutgoingMail, mail_id)
    _put_off(mail, reason, mail.setbacks, REJECTED_SWEEPS)
    mail.setbacks += 1


@transactional
def _wait_for_the_server(mail_ids: list[int], reason: str, *, claimed: bool = False) -> None:
    """No mail is ever given up for this. One that another worker has claimed is left to it."""
    queued = select(OutgoingMail).where(OutgoingMail.id.in_(mail_ids), OutgoingMail.status == DeliveryStatus.QUEUED)
    for mail in db.session.scalars(queued.with_for_update(skip_locked=not claimed)):
        if claimed or mail.due_at <= now():
            _put_off(mail, reason, mail.attempts, SERVER_DOWN_SWEEPS)


def _put_off(mail: OutgoingMail, reason: str, failures: int, most_sweeps: int) -> None:
    mail.due_at = now() + backoff(failures, most_sweeps)
    mail.attempts += 1
    mail.remark = one_line(reason)[:500]


@transactional
def _finish(mail_id: int, status: DeliveryStatus, remark: str | None) -> OutgoingMail:
    mail = db.session.get_one(OutgoingMail, mail_id)
    mail.status, mail.finished_at, mail.remark = status, now(), remark and one_line(remark)[:500]
    return mail


@transactional
def _mark_sent(mail_id: int, content: Content, envelope: Envelope) -> None:
    mail = _finish(mail_id, DeliveryStatus.SENT, None)
    mail.subject, mail.text = envelope.subject, envelope.text
    if content.told_through is not None:
        player = update(Player).filter_by(game_id=mail.game_id, user_id=mail.user_id)
        behind = player.where(Player.told_through <= content.told_through)
        db.session.execute(behind.values(told_through=content.told_through, told_at=now()))
    if mail.attempts and content.replies and _took_a_later_prompts_place(mail):
        queue_mail(Resend(), mail.user_id, mail.game_id)


def _took_a_later_prompts_place(mail: OutgoingMail) -> bool:
    """An earlier try may have arrived unrecorded, and many inboxes hide a second mail with the same Message-ID."""
    first_try = select(func.min(ReplyKey.created_at)).filter_by(letter_token=mail.token).scalar_subquery()
    prompts = select(OutgoingMail.id).filter_by(game_id=mail.game_id, user_id=mail.user_id, type=Prompt.type)
    unsent = prompts.where(OutgoingMail.created_at > first_try, OutgoingMail.status != DeliveryStatus.SENT)
    return db.session.scalar(unsent.limit(1)) is not None
