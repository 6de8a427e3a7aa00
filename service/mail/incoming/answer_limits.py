"""Some robots show no sign of being one, so answers to mail that did nothing are capped. Valid moves still run."""

from datetime import timedelta
from typing import Any

from service.base.rate_limits import RateLimit
from service.delivery.outbox import queue_mail
from service.mail.parsing.message import Mail

IDLE_ANSWERS = RateLimit("idle answers", most=20, per=timedelta(hours=1))
IDLE_ANSWERS_A_WEEK = RateLimit("idle answers a week", most=150, per=timedelta(days=7))  # ends a slow loop too


def may_answer_idly(user_id: int, game_id: str | None) -> bool:
    """Mail about no game needs no key, so it is counted apart: a forger cannot silence a player's games."""
    who = f"{user_id} {'games' if game_id else 'desk'}"
    return IDLE_ANSWERS.take(who) and IDLE_ANSWERS_A_WEEK.take(who)


def answer_idly(mail: Mail, kind: str, user_id: int, game_id: str | None = None, **note: Any) -> bool:
    """Queue a note, unless the cap is reached."""
    if may_answer := may_answer_idly(user_id, game_id):
        queue_mail(kind, user_id, game_id, in_reply_to=mail.message_id, **note)
    return may_answer
