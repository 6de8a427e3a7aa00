"""Moderators' actions on failed mail and suppressed addresses."""

from typing import TypeVar

from rules.state.message import Message
from service.accounts.users import user_at
from service.base.addresses import plain_address
from service.base.database import db, nudge_after_commit, transactional
from service.base.errors import Conflict, NotFound
from service.base.runtime import Job, now
from service.delivery.inbox import IncomingMail, MailStatus, read_again
from service.delivery.mail_types import Note, QuickReply
from service.delivery.outbox import DeliveryStatus, OutgoingMail, queue_mail
from service.delivery.suppressions import find_suppression, suppression_of
from service.games.reachability import resume_mail
from service.moderation.own_games import OwnGames
from service.moderation.permissions import begin, find_row

Mail = TypeVar("Mail", OutgoingMail, IncomingMail)


def find_mail(own: OwnGames, model: type[Mail], mail_id: int, *, lock: bool = True) -> Mail:
    """One that this moderator may read or act on."""
    mail = find_row(model, mail_id, "mail", lock=lock)
    own.expect_open(mail)
    return mail


@transactional
def retry_outgoing(moderator_id: int, mail_id: int, reason: str) -> None:
    act = begin(moderator_id, reason)
    mail = find_mail(act.own, OutgoingMail, mail_id)
    if mail.status == DeliveryStatus.SENT or (mail.status == DeliveryStatus.QUEUED and not mail.attempts):
        raise Conflict("mail_not_failed", "This mail is sent or on its way. Resend the game's prompt instead.")
    if suppression_of(mail.address):
        raise Conflict("mail_stopped", "Mail to this address is stopped. Lift that first.")
    before, after = {"status": mail.status}, {"status": DeliveryStatus.QUEUED}
    act.record("retry_letter", f"letter {mail.id}", before, after, game_id=mail.game_id, user_id=mail.user_id)
    mail.status, mail.due_at, mail.finished_at, mail.setbacks = DeliveryStatus.QUEUED, now(), None, 0
    nudge_after_commit(Job.OUTBOX)


@transactional
def reread_incoming(moderator_id: int, mail_id: int, reason: str) -> None:
    act = begin(moderator_id, reason)
    mail = find_mail(act.own, IncomingMail, mail_id)
    read_again(mail_id)
    before, after = {"fate": MailStatus.KEPT}, {"fate": mail.fate}
    target = f"arrival {mail.id}"
    act.record("reread_arrival", target, before, after, game_id=mail.game_id, user_id=mail.user_id)


@transactional
def lift_suppression(moderator_id: int, address: str, reason: str) -> None:
    """Whatever their games are waiting for is sent at once."""
    act = begin(moderator_id, reason)
    address = plain_address(address)
    suppression, user = find_suppression(address), user_at(address)
    act.own.expect_open_address(address)
    if suppression is None:
        raise NotFound("no_such_suppression", "Mail to this address is not stopped.")
    act.record(
        "lift_suppression", address, {"stop": suppression.why}, {"stop": None}, user_id=user.id if user else None
    )
    if user is None:
        db.session.delete(suppression)
        return
    resume_mail(user)
    paragraphs = (Message("A moderator has switched your mail from Seapost on again."), act.reason_given)
    replies = (QuickReply("stop", Message("if you want no mail from us")),)
    queue_mail(Note("notice", Message("Seapost writes to you again"), paragraphs, replies), user.id)
