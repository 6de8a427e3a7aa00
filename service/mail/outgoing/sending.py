"""Working through the outbox. A mail is claimed, sent, and only then marked."""

import logging
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from sqlalchemy import bindparam, select

from service.base.database import db
from service.base.locks import try_lock
from service.base.queues import BATCH, Doubt, Item, Queue, work_through
from service.base.runtime import Job, now, settings
from service.delivery.mail_types import Invitation, Prompt
from service.delivery.outbox import DeliveryStatus, OutgoingMail
from service.delivery.reply_keys import register_key
from service.games.play.clock_updates import excuse_late_mail, holds_a_clock
from service.mail.outgoing import outcomes
from service.mail.outgoing.composing import compose
from service.mail.outgoing.mime import build_message
from service.mail.outgoing.policy import ANOTHER_WILL_ASK, IS_STALE_PROMPT, STALE, reason_to_drop
from service.mail.outgoing.recipient import Recipient
from service.mail.outgoing.rejections import Rejected, ServerDown
from service.mail.outgoing.transports import Crowded, CutOff, Transport, new_transport

LATE = timedelta(seconds=60)

_IS_DUE = (OutgoingMail.status == DeliveryStatus.QUEUED) & (OutgoingMail.due_at <= bindparam("now"))
_WAS_TRIED, _IS_INVITATION = OutgoingMail.attempts > 0, OutgoingMail.type == Invitation.type
_DUE = (
    select(_WAS_TRIED, OutgoingMail.id, OutgoingMail.user_id, _IS_INVITATION, IS_STALE_PROMPT.label("is_stale"))
    .where(_IS_DUE)
    .order_by(_WAS_TRIED, _IS_INVITATION, OutgoingMail.due_at, OutgoingMail.id)
    .limit(BATCH)
)
_IF_DUE = select(OutgoingMail).where(OutgoingMail.id == bindparam("id"), _IS_DUE)

log = logging.getLogger(__name__)


class _Key(NamedTuple):
    mail_id: int
    user_id: int


def send_outbox() -> int:
    """The worker's job."""
    return work_through(OUTBOX)


def _due_mail() -> list[Item[_Key]]:
    """An invitation goes to an address that may never have been tried."""
    while True:
        rows = sorted(db.session.execute(_DUE, {"now": now()}))
        stale = [row.id for row in rows if row.is_stale]
        if not (stale and outcomes.drop_all(stale, STALE) and len(rows) == BATCH):
            break  # else the stale ones may have kept others out of the batch
    return [
        Item(_Key(mail_id, user_id), user_id, Doubt.SET_BACK if tried else Doubt.UNTRIED if invites else Doubt.NONE)
        for tried, mail_id, user_id, invites, is_stale in rows
        if not is_stale
    ]


@contextmanager
def _sender() -> Iterator[Callable[[_Key], bool]]:
    with closing(new_transport()) as transport:
        yield partial(_take_up, transport)


def _take_up(transport: Transport, key: _Key) -> bool:
    """One sender at a time writes to a user, as each mail goes on from where the last one ended."""
    with try_lock("outbox", key.user_id) as is_ours:
        if is_ours and (mail := db.session.scalar(_IF_DUE, {"id": key.mail_id, "now": now()})):
            return _send(mail, transport)
        return is_ours


def _send(mail: OutgoingMail, transport: Transport) -> bool:
    """A mail that is out of date costs no claim and no connection."""
    is_screened = mail.type == Prompt.type and not _is_late(mail)  # as it was listed, so its game is loaded only once
    mail_id, reason = mail.id, None if is_screened else reason_to_drop(Recipient(mail))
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
        earlier_tries = mail.attempts  # or it would be read again, in a transaction that stays open while we send
        register_key(mail_id, content.decision, content.confirms, [reply.command for reply in content.replies])
        transport.send(envelope, earlier_tries)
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


def _set_back(key: _Key, error: Exception) -> None:
    outcomes.note_fault(key.mail_id, error)


OUTBOX = Queue(Job.OUTBOX, _due_mail, _sender, _set_back, threads=lambda: settings().smtp_connections)
