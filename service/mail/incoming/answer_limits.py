"""Some robots show no sign of being one, so answers to mail that did nothing are capped. Valid moves still run."""

from datetime import timedelta

from service.base.rate_limits import RateLimit
from service.delivery.mail_types import MailBody
from service.delivery.outbox import queue_mail
from service.mail.parsing.message import Mail

IDLE_ANSWERS = RateLimit("idle answers", most=20, per=timedelta(hours=1))
IDLE_ANSWERS_A_WEEK = RateLimit("idle answers a week", most=150, per=timedelta(days=7))  # ends a slow loop too


def may_answer_idly(user_id: int, game_id: str | None) -> bool:
    """Mail about no game needs no key, so it is counted apart: a forger cannot silence a player's games."""
    who = f"{user_id} {'games' if game_id else 'account'}"
    return IDLE_ANSWERS.take(who) and IDLE_ANSWERS_A_WEEK.take(who)


def answer_idly(mail: Mail, body: MailBody, user_id: int, game_id: str | None = None) -> None:
    """Queue the answer, unless the cap is reached."""
    if may_answer_idly(user_id, game_id):
        queue_mail(body, user_id, game_id, is_answer=True, in_reply_to=mail.message_id)
