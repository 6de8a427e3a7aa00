"""Which mail in the IMAP mailbox is meant for Seapost."""

import logging

from sqlalchemy.exc import SQLAlchemyError

from service.accounts.second_addresses import user_writing_from
from service.base.addresses import tag_of
from service.base.runtime import settings
from service.delivery.reply_keys import find_key
from service.mail.incoming.account_mail import asks_for_something
from service.mail.incoming.matching import key_of, sent_mail_named_in, sent_mail_returned_by, unsubscriber_of
from service.mail.incoming.senders import wants_to_sign_up
from service.mail.parsing.message import Mail
from service.mail.parsing.robots import robot_of
from service.mail.parsing.typed import typed_text

log = logging.getLogger(__name__)


def is_worth_storing(mail: Mail) -> bool:
    try:
        return _is_ours(mail)
    except SQLAlchemyError:
        raise
    except Exception:
        log.exception("A mail in the mailbox could not be judged; it is stored, so that it holds up no other")
        return True


def _has_our_key(mail: Mail) -> bool:
    return find_key(key_of(mail, None)) is not None


def _is_to_us(mail: Mail) -> bool:
    return any(tag_of(address) is not None for address in mail.recipients)


def may_be_ours(headers: Mail) -> bool:
    """Other people's mail is not even downloaded."""
    if unsubscriber_of(headers):
        return True
    if robot := robot_of(headers, None):
        may_hold_ours = robot.kind.endswith("bounce") or headers.root.content_type == "multipart/report"
        return robot.kind != "own-mail" and (may_hold_ours or _is_ours(headers))
    is_welcome = settings().open_signup or user_writing_from(headers.sender) is not None
    return _has_our_key(headers) or (is_welcome and _is_to_us(headers))


def _is_ours(mail: Mail) -> bool:
    """A player may write to the mailbox's owner too, so a mail with no key must answer ours or hold a command."""
    if unsubscriber_of(mail):
        return True
    if robot := robot_of(mail, None):
        return sent_mail_returned_by(robot, mail, None) is not None
    if _has_our_key(mail):
        return True
    if user_writing_from(mail.sender) is None:
        return wants_to_sign_up(mail, typed_text(mail))
    return sent_mail_named_in(mail.references[:1]) is not None or asks_for_something(mail, typed_text(mail))
