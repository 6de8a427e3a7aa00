"""Working through the outbox. A mail is claimed, sent, and only then marked."""

import logging
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import timedelta
from functools import partial

from sqlalchemy import ColumnElement, select

from service.base.database import db
from service.base.locks import try_lock
from service.base.queues import BATCH, Doubt, Item, Queue, look_afresh, work_through
from service.base.runtime import Job, now, settings
from service.delivery.mail_types import Invitation
from service.delivery.outbox import DeliveryStatus, OutgoingMail
from service.delivery.reply_keys import register_key
from service.games.play.clock_updates import excuse_late_mail, holds_a_clock
from service.mail.outgoing import outcomes
from service.mail.outgoing.composing import compose
from service.mail.outgoing.mime import build_message
from service.mail.outgoing.policy import ANOTHER_WILL_ASK, reason_to_drop
from service.mail.outgoing.recipient import Recipient
from service.mail.outgoing.rejections import Rejected, ServerDown
from service.mail.outgoing.transports import Crowded, CutOff, Transport, new_transport

LATE = timedelta(seconds=60)

log = logging.getLogger(__name__)


def send_outbox() -> int:
    """The worker's job."""
    return work_through(OUTBOX)


def _is_due() -> ColumnElement[bool]:
    return (OutgoingMail.status == DeliveryStatus.QUEUED) & (OutgoingMail.due_at <= now())


def _due_mail() -> list[Item[int]]:
    """An invitation goes to an address that may never have been tried."""
    was_tried, is_invitation = OutgoingMail.attempts > 0, OutgoingMail.type == Invitation.type
    due = select(was_tried, OutgoingMail.id, OutgoingMail.user_id, is_invitation).where(_is_due())
    batch = due.order_by(was_tried, is_invitation, OutgoingMail.due_at, OutgoingMail.id).limit(BATCH)
    return [
        Item(mail_id, user_id, Doubt.SET_BACK if tried else Doubt.UNTRIED if invites else Doubt.NONE)
        for tried, mail_id, user_id, invites in sorted(db.session.execute(batch))
    ]


@contextmanager
def _sender() -> Iterator[Callable[[int], bool]]:
    with closing(new_transport()) as transport:
        yield partial(_take_up, transport)


def _take_up(transport: Transport, mail_id: int) -> bool:
    """One sender at a time writes to a user, as each mail goes on from where the last one ended."""
    user_id = db.session.scalar(select(OutgoingMail.user_id).filter_by(id=mail_id).where(_is_due()))
    if user_id is None:
        return True
    with try_lock("outbox", user_id) as is_ours:
        look_afresh()
        if is_ours and (mail := db.session.scalar(select(OutgoingMail).filter_by(id=mail_id).where(_is_due()))):
            return _send(mail, transport)
        return is_ours


def _send(mail: OutgoingMail, transport: Transport) -> bool:
    """A mail that is out of date costs no claim and no connection."""
    mail_id, reason = mail.id, reason_to_drop(Recipient(mail))
    if reason in (None, ANOTHER_WILL_ASK) and holds_a_clock(mail) and _is_late(mail):
        assert mail.game_id is not None
        excuse_late_mail(mail.game_id, mail.user_id)
    if reason:
        outcomes.finish(mail_id, DeliveryStatus.DROPPED, reason)
        return True
    try:
        transport.connect()
    except Crowded:
        return False  # it goes over one of the other connections
    except ServerDown as error:
        _wait_for_the_server(error, mail_id)
    else:
        _hand_over(mail, transport)
    return True


def _hand_over(mail: OutgoingMail, transport: Transport) -> None:
    mail_id = mail.id
    try:
        outcomes.claim(mail_id)
        recipient = Recipient(mail)  # loaded again, for the new deadline
        if reason := reason_to_drop(recipient):  # the game may have moved on meanwhile
            outcomes.finish(mail_id, DeliveryStatus.DROPPED, reason)
            return
        content = compose(recipient)
        envelope = build_message(mail, content)
        register_key(mail_id, content.decision, content.confirms, [reply.command for reply in content.replies])
        transport.send(envelope, earlier_tries=mail.attempts)
    except CutOff as error:
        log.warning("The mail server broke off over mail %s: %s", mail_id, error)
        outcomes.note_our_trouble(mail_id, str(error))
    except ServerDown as error:
        _wait_for_the_server(error, mail_id)
    except Rejected as error:
        outcomes.note_rejection(mail_id, error.verdict)
    else:
        outcomes.mark_sent(mail_id, content, envelope)


def _wait_for_the_server(error: ServerDown, mail_id: int) -> None:
    log.warning("The mail server cannot be used: %s", error)
    outcomes.wait_for_the_server(str(error), mail_id)


def _is_late(mail: OutgoingMail) -> bool:
    return mail.attempts > 0 or now() - mail.created_at > LATE


OUTBOX = Queue(Job.OUTBOX, _due_mail, _sender, outcomes.note_fault, threads=lambda: settings().smtp_connections)
