"""Working through the outbox. A letter is claimed, sent, and only then marked; one bad letter holds up no other."""

import logging
from datetime import datetime, timedelta

from sqlalchemy import func, select, update

from service.accounts.models import ReplyKey, User
from service.accounts.reply_keys import register_key
from service.base.database import db, transactional
from service.base.holds import holding
from service.base.mail_stops import Why, stop_on
from service.base.outages import is_outage
from service.base.outbox import Delivery, Letter, queue_letter
from service.base.runtime import now, settings
from service.games.lobby import lapse_invitations
from service.games.models import Player
from service.games.timekeeping import excuse_late_letter
from service.letters.carriers import Carrier, CutOff, open_carrier
from service.letters.content import Content
from service.letters.envelope import seal
from service.letters.kinds import compose
from service.letters.reachability import doubt_invitation, note_bounce, recipient_of
from service.letters.refusals import Rejected, ServerDown
from service.letters.wording import one_line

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
    waiting = select(Letter.id, Letter.user_id).where(Letter.status == Delivery.QUEUED, Letter.due_at <= now())
    batch = sorted(db.session.execute(waiting.order_by(Letter.due_at, Letter.id).limit(BATCH)))
    if not batch:
        return 0
    dealt_with, left_to_others = 0, set()
    try:
        with open_carrier() as carrier:
            for letter_id, reader_id in batch:
                # One worker at a time writes to a reader, as each letter goes on from where the last one ended.
                with holding("outbox", reader_id) as is_ours:
                    if not is_ours:
                        left_to_others.add(reader_id)
                    elif reader_id not in left_to_others and _claim(letter_id):
                        _send(letter_id, carrier)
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
    due = select(Letter).where(Letter.id == letter_id, Letter.status == Delivery.QUEUED, Letter.due_at <= now())
    letter = db.session.scalar(due.with_for_update())
    if letter is None:
        return False
    if letter.remark == UNDER_WAY:
        letter.attempts += 1
        letter.setbacks += 1
    letter.due_at, letter.remark = _after(letter.setbacks, REJECTED_SWEEPS), UNDER_WAY
    return True


def _send(letter_id: int, carrier: Carrier) -> None:
    letter = db.session.get_one(Letter, letter_id)
    # The answer to someone's own mail is asked for, and so is the one that confirms their `stop`.
    if "in_reply_to" not in letter.data and (stop := stop_on(recipient_of(letter))):
        _finish(letter_id, Delivery.DROPPED, f"Mail to this address is stopped: {stop.why}.")
        return
    if letter.game_id and db.session.get_one(User, letter.user_id).banned_at:
        _finish(letter_id, Delivery.DROPPED, "Its reader is banned.")
        return
    if (
        letter.game_id
        and "in_reply_to" not in letter.data
        and not db.session.get_one(User, letter.user_id).wants(letter.kind)
    ):
        _finish(letter_id, Delivery.DROPPED, "Its reader has switched such mail off.")
        return
    if letter.kind == "turn" and letter.game_id and (letter.attempts or now() - letter.created_at > LATE):
        excuse_late_letter(letter.game_id, letter.user_id)
    try:
        content = compose(letter)
        if content is None:
            _finish(letter_id, Delivery.DROPPED, "It was out of date, or had nothing new to say.")
            return
        envelope = seal(letter, content)
        register_key(letter_id, content.decision, content.confirms)
        carrier.send(envelope)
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
            _finish(letter_id, Delivery.FAILED, reason)
        else:
            _set_back(letter_id, reason)
    else:
        _mark_sent(letter_id, content, envelope.text)


@transactional
def _note_rejection(letter_id: int, error: Rejected) -> None:
    letter = db.session.get_one(Letter, letter_id)
    is_hopeless = letter.setbacks >= FEWEST_TRIES and now() - letter.created_at > GIVE_UP_AFTER
    if not (error.is_final or is_hopeless):
        _set_back(letter_id, str(error))
        return
    _finish(letter_id, Delivery.FAILED, str(error))
    if bounce := error.bounce if error.is_final else Why.SOFT_BOUNCE:
        note_bounce(letter, bounce, str(error))
    else:
        doubt_invitation(letter)


@transactional
def _set_back(letter_id: int, reason: str) -> None:
    letter = db.session.get_one(Letter, letter_id)
    _put_off(letter, reason, letter.setbacks, REJECTED_SWEEPS)
    letter.setbacks += 1


@transactional
def _wait_for_the_server(letter_ids: list[int], reason: str, *, claimed: bool = False) -> None:
    """No letter is ever given up for this. One that another worker has claimed is left to it."""
    queued = select(Letter).where(Letter.id.in_(letter_ids), Letter.status == Delivery.QUEUED)
    for letter in db.session.scalars(queued.with_for_update(skip_locked=not claimed)):
        if claimed or letter.due_at <= now():
            _put_off(letter, reason, letter.attempts, SERVER_DOWN_SWEEPS)


def _put_off(letter: Letter, reason: str, failures: int, most_sweeps: int) -> None:
    letter.due_at = _after(failures, most_sweeps)
    letter.attempts += 1
    letter.remark = one_line(reason)[:500]


def _after(failures: int, most_sweeps: int) -> datetime:
    sweeps = min(2 ** min(failures, 20), most_sweeps)
    return now() + timedelta(seconds=sweeps * settings().sweep_seconds)


@transactional
def _finish(letter_id: int, status: Delivery, remark: str | None) -> Letter:
    letter = db.session.get_one(Letter, letter_id)
    letter.status, letter.finished_at, letter.remark = status, now(), remark and one_line(remark)[:500]
    return letter


@transactional
def _mark_sent(letter_id: int, content: Content, text: str) -> None:
    letter = _finish(letter_id, Delivery.SENT, None)
    letter.subject, letter.text = one_line(content.subject), text
    if content.told_through is not None:
        reader = update(Player).filter_by(game_id=letter.game_id, user_id=letter.user_id)
        behind = reader.where(Player.told_through <= content.told_through)
        db.session.execute(behind.values(told_through=content.told_through, told_at=now()))
    if letter.attempts and content.replies and _took_a_later_prompts_place(letter):
        queue_letter("resend", letter.user_id, letter.game_id)


def _took_a_later_prompts_place(letter: Letter) -> bool:
    """An earlier try may have arrived unrecorded, and many inboxes hide a second mail with the same Message-ID."""
    first_try = select(func.min(ReplyKey.created_at)).filter_by(letter_token=letter.token).scalar_subquery()
    prompts = select(Letter.id).filter_by(game_id=letter.game_id, user_id=letter.user_id, kind="turn")
    unsent = prompts.where(Letter.created_at > first_try, Letter.status != Delivery.SENT)
    return db.session.scalar(unsent.limit(1)) is not None
