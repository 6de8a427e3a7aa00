"""Some robots show no sign of being one, so answers to mail that did nothing are capped. Valid moves still run."""

from dataclasses import replace
from datetime import timedelta

from rules.state.message import Message
from service.base.rate_limits import RateLimit
from service.base.runtime import now
from service.delivery.mail_types import Note, Receipt
from service.delivery.outbox import queue_mail
from service.mail.parsing.message import Mail

IDLE_ANSWERS = RateLimit("idle answers", most=20, per=timedelta(hours=1))
IDLE_ANSWERS_A_WEEK = RateLimit("idle answers a week", most=150, per=timedelta(days=7))  # ends a slow loop too
# A robot does not ask for help or try a move, so mail that does is counted apart, and with more patience.
PATIENT_ANSWERS = RateLimit("patient answers", most=60, per=timedelta(hours=1))
PATIENT_ANSWERS_A_WEEK = RateLimit("patient answers a week", most=400, per=timedelta(days=7))

_LAST_IDLE = Message(
    "Many mails have come from you in which we found nothing to do, and a program may be sending them. So this is our "
    "last answer to such mail until {time}. Your moves still run, and `help` is still answered."
)
_LAST_PATIENT = Message(
    "Many mails have come from you that changed nothing, and a program may be sending them. So this is our last "
    "answer to such mail until {time}. Your moves still run."
)


def may_answer_idly(user_id: int, game_id: str | None) -> bool:
    who = _counted_as(user_id, game_id)
    return IDLE_ANSWERS.take(who) and IDLE_ANSWERS_A_WEEK.take(who)


def answer_idly(
    mail: Mail, body: Note | Receipt, user_id: int, game_id: str | None = None, *, is_from_a_person: bool = False
) -> None:
    """Queue the answer, unless the cap is reached. The last answer before the cap says so."""
    who = _counted_as(user_id, game_id)
    limits = (PATIENT_ANSWERS, PATIENT_ANSWERS_A_WEEK) if is_from_a_person else (IDLE_ANSWERS, IDLE_ANSWERS_A_WEEK)
    if any(limit.next_free(who) > now() for limit in limits):
        return
    for limit in limits:
        limit.use(who)
    if any(limit.next_free(who) > now() for limit in limits):
        until = max(limit.next_free(who) for limit in limits)
        body = _with_warning(body, (_LAST_PATIENT if is_from_a_person else _LAST_IDLE).with_params(time=until))
    queue_mail(body, user_id, game_id, is_answer=True, in_reply_to=mail.message_id)


def _counted_as(user_id: int, game_id: str | None) -> str:
    """Mail about no game needs no key, so it is counted apart: a forger cannot silence a player's games."""
    return f"{user_id} {'games' if game_id else 'account'}"


def _with_warning(body: Note | Receipt, warning: Message) -> Note | Receipt:
    if isinstance(body, Note):
        return replace(body, paragraphs=(*body.paragraphs, warning))
    return replace(body, remarks=(*body.remarks, warning))
