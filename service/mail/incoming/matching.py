"""Which of our mails an incoming one is about."""

import re
from collections.abc import Iterable

from sqlalchemy import select

from service.accounts.models import User
from service.base.addresses import tag_of
from service.base.database import db
from service.delivery.outbox import OutgoingMail
from service.delivery.reply_keys import find_key, key_in, key_in_subject
from service.mail.outgoing.mime import BOUNCE_TAG
from service.mail.parsing.message import Mail
from service.mail.parsing.robots import Robot
from service.mail.unsubscribe.tokens import unsubscriber_in

_OUR_MESSAGE_ID = re.compile(r"<([0-9a-f]{24})@")


def key_of(mail: Mail, envelope_recipient: str | None) -> str | None:
    return key_in([envelope_recipient or "", *mail.recipients]) or key_in_subject(mail.header("Subject") or "")


def unsubscriber_of(mail: Mail) -> User | None:
    """Whose mail program sent this when they pressed its Unsubscribe button. Some mark that mail as automatic."""
    return unsubscriber_in(mail.subject) if mail.subject.lower().startswith("unsubscribe") else None


def sent_mail_with(token: str) -> OutgoingMail | None:
    return db.session.scalar(select(OutgoingMail).filter_by(token=token))


def sent_mail_named_in(message_ids: Iterable[str]) -> OutgoingMail | None:
    tokens = (found[1] for found in map(_OUR_MESSAGE_ID.match, message_ids) if found)
    return next(filter(None, map(sent_mail_with, tokens)), None)


def sent_mail_returned_by(robot: Robot, mail: Mail, envelope_recipient: str | None) -> OutgoingMail | None:
    """By our mail's own envelope sender, its key or its Message-ID, since servers lose any two of them."""
    tags = map(tag_of, [envelope_recipient or "", *mail.recipients])
    tokens = [tag.removeprefix(BOUNCE_TAG) for tag in tags if tag and tag.startswith(BOUNCE_TAG)]
    if key := find_key(key_of(mail, envelope_recipient)):
        tokens.append(key.letter_token)
    return next(filter(None, map(sent_mail_with, tokens)), None) or sent_mail_named_in(robot.returned_ids)
