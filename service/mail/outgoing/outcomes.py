"""Record what came of a try to send a mail: sent, put off, or given up."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import bindparam, func, select, update

from service.accounts.models import ReplyKey
from service.base.backoff import backoff
from service.base.database import db, transactional
from service.base.runtime import now
from service.base.wording import one_line
from service.delivery.mail_types import Invitation, Prompt, Resend
from service.delivery.outbox import SERVER_DOWN, UNDER_WAY, DeliveryStatus, OutgoingMail, queue_mail
from service.delivery.suppressions import SuppressionReason
from service.games.models import Player
from service.games.play.clock_updates import holds_a_clock
from service.games.reachability import doubt_invitation, note_bounce
from service.mail.outgoing.content import Content
from service.mail.outgoing.mime import Envelope
from service.mail.parsing.bounces.judge import Trouble, Verdict

GIVE_UP_AFTER = timedelta(days=5)
FEWEST_TRIES = 10  # so that a mail which grew old in an outage is not given up at its first setback
MAX_FAULTS = 5

# The longest wait between two tries, in sweeps.
SERVER_DOWN_SWEEPS = 12
REJECTED_SWEEPS = 720
RETURNED_SWEEPS = 4320
RETURNED_DOUBLINGS = 4  # each try of a returned mail counts against a provider's cap, so its pauses begin longer

_NOTE_WHAT_WAS_TOLD = (
    update(Player)
    .filter_by(game_id=bindparam("game"), user_id=bindparam("user"))
    .where(Player.told_through <= bindparam("through"))
    .values(told_through=bindparam("through"), told_at=bindparam("at"))
)


@transactional
def claim(mail_id: int) -> None:
    """If the worker dies, the mail comes due again, later each time in case it was the cause."""
    mail = db.session.get_one(OutgoingMail, mail_id)
    if mail.remark == UNDER_WAY:
        mail.attempts += 1
        mail.setbacks += 1
    elif (mail.remark or "").startswith(SERVER_DOWN):
        mail.attempts = mail.setbacks + 1  # an outage counts as one try, however long it was
    mail.due_at, mail.remark = now() + backoff(mail.setbacks, REJECTED_SWEEPS), UNDER_WAY


@transactional
def note_rejection(mail_id: int, verdict: Verdict) -> None:
    mail = db.session.get_one(OutgoingMail, mail_id)
    if verdict.trouble is Trouble.SENDING:
        note_our_trouble(mail_id, verdict.reason)
        if verdict.is_final or mail.status == DeliveryStatus.FAILED:
            doubt_invitation(mail)
    elif verdict.is_final or _is_hopeless(mail, mail.setbacks):
        finish(mail_id, DeliveryStatus.FAILED, verdict.reason)
        note_bounce(mail, SuppressionReason(verdict.kind), verdict.reason)
    else:
        _set_back(mail, verdict.reason)
        doubt_invitation(mail, may_be_mistyped=True)


@transactional
def note_our_trouble(mail_id: int, reason: str) -> None:
    """With no setback counted, the reader's clock holds. A mail that asks for a move is never given up."""
    mail = db.session.get_one(OutgoingMail, mail_id)
    if _is_hopeless(mail, mail.attempts) and not holds_a_clock(mail):
        finish(mail_id, DeliveryStatus.FAILED, reason)
    else:
        _put_off(mail, reason, backoff(mail.attempts, REJECTED_SWEEPS))
        mail.setbacks = 0


@transactional
def note_returned(mail: OutgoingMail, verdict: Verdict) -> None:
    """A mail came back because our sending has trouble. A reader can forge that, so the resending has an end."""
    db.session.refresh(mail, with_for_update=True)
    if not verdict.is_final or mail.status != DeliveryStatus.SENT or mail.text is None:
        return
    doubt_invitation(mail)
    if mail.game_id:
        _forget_what_it_told(mail)
    if now() - mail.created_at > GIVE_UP_AFTER and mail.attempts >= FEWEST_TRIES:
        finish(mail.id, DeliveryStatus.FAILED, f"It came back: {verdict.reason}")
        return
    mail.status, mail.finished_at, mail.setbacks = DeliveryStatus.QUEUED, None, 0
    _put_off(mail, f"It came back: {verdict.reason}", backoff(mail.attempts + RETURNED_DOUBLINGS, RETURNED_SWEEPS))


def _forget_what_it_told(mail: OutgoingMail) -> None:
    player = update(Player).filter_by(game_id=mail.game_id, user_id=mail.user_id)
    ahead = player.where(Player.told_through > Player.acted_after)
    db.session.execute(ahead.values(told_through=Player.acted_after, told_at=None))


@transactional
def note_fault(mail_id: int, error: Exception) -> None:
    mail = db.session.get(OutgoingMail, mail_id)
    if mail is None:
        return  # its reader has deleted their account meanwhile
    reason = f"It could not be written: {type(error).__name__}"
    if mail.setbacks >= MAX_FAULTS:
        finish(mail_id, DeliveryStatus.FAILED, reason)
    else:
        _set_back(mail, reason)


@transactional
def wait_for_the_server(reason: str, claimed_id: int | None = None) -> None:
    """Put off all mail that is due, and give none up. One that another sender has claimed is left to it."""
    is_free = (OutgoingMail.due_at <= now()) & OutgoingMail.remark.is_distinct_from(UNDER_WAY)
    queued = select(OutgoingMail).filter_by(status=DeliveryStatus.QUEUED)
    waiting = queued.where(is_free | (OutgoingMail.id == claimed_id)).order_by(OutgoingMail.id != claimed_id)
    for mail in db.session.scalars(waiting.limit(500).with_for_update(skip_locked=True)):
        _put_off(mail, SERVER_DOWN + reason, backoff(mail.attempts, SERVER_DOWN_SWEEPS))


def _is_hopeless(mail: OutgoingMail, tries: int) -> bool:
    return tries >= FEWEST_TRIES and now() - mail.created_at > GIVE_UP_AFTER


def _set_back(mail: OutgoingMail, reason: str) -> None:
    _put_off(mail, reason, backoff(mail.setbacks, REJECTED_SWEEPS))
    mail.setbacks += 1


def _put_off(mail: OutgoingMail, reason: str, pause: timedelta) -> None:
    mail.due_at = now() + pause
    mail.attempts += 1
    mail.remark = one_line(reason)[:500]


@transactional
def finish(mail_id: int, status: DeliveryStatus, remark: str | None) -> OutgoingMail:
    mail = db.session.get_one(OutgoingMail, mail_id)
    mail.status, mail.finished_at, mail.remark = status, now(), remark and one_line(remark)[:500]
    return mail


@transactional
def drop_all(mail_ids: Sequence[int], remark: str) -> int:
    """Returns how many that was. One that a sender is changing is passed over, so that nobody waits."""
    queued = select(OutgoingMail.id).where(OutgoingMail.id.in_(mail_ids), OutgoingMail.status == DeliveryStatus.QUEUED)
    free = update(OutgoingMail).where(OutgoingMail.id.in_(queued.with_for_update(skip_locked=True)))
    dropping = free.values(status=DeliveryStatus.DROPPED, finished_at=now(), remark=remark)
    return db.session.connection().execute(dropping).rowcount


@transactional
def mark_sent(mail_id: int, content: Content, envelope: Envelope) -> None:
    mail = finish(mail_id, DeliveryStatus.SENT, None)
    mail.subject, mail.text = envelope.subject, envelope.text
    if content.told_through is not None:
        told = {"game": mail.game_id, "user": mail.user_id, "through": content.told_through, "at": now()}
        db.session.connection().execute(_NOTE_WHAT_WAS_TOLD, told)
    if mail.attempts and mail.type == Invitation.type:
        player = update(Player).filter_by(game_id=mail.game_id, user_id=mail.user_id)
        db.session.execute(player.values(lapses_at=None))  # it has gone after all
    if mail.attempts and content.replies and _took_a_later_prompts_place(mail):
        queue_mail(Resend(), mail.user_id, mail.game_id)


def _took_a_later_prompts_place(mail: OutgoingMail) -> bool:
    """An earlier try may have arrived unrecorded, and many inboxes hide a second mail with the same Message-ID."""
    first_try = select(func.min(ReplyKey.created_at)).filter_by(letter_token=mail.token).scalar_subquery()
    prompts = select(OutgoingMail.id).filter_by(game_id=mail.game_id, user_id=mail.user_id, type=Prompt.type)
    unsent = prompts.where(OutgoingMail.created_at > first_try, OutgoingMail.status != DeliveryStatus.SENT)
    return db.session.scalar(unsent.limit(1)) is not None
