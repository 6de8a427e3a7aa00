import re

import pytest
from sqlalchemy import select

from rules.state.message import Message, verbatim
from service.accounts.models import User
from service.base.database import db, transactional
from service.delivery.mail_types import Note
from service.delivery.mailbox import MailboxMail
from service.delivery.outbox import queue_mail
from service.mail.parsing.message import parse_mail


@pytest.fixture(params=["on", "off"])
def environ(environ, request):
    return environ | {"SEAPOST_PLUS_ADDRESSING": request.param}


def test_long_headers_are_encoded_in_short_words_that_read_back_whole(world):
    name, subject = "Žofie Růžičková, Říčany 🎲🎲🎲🎲🎲🎲", "Příliš žluťoučký kůň úpěl ďábelské ódy 🎲 " * 3 + "end"
    user = db.session.get_one(User, world.user("Zofie"))
    user.name, user.language = name, "cs"
    db.session.commit()
    transactional(queue_mail)(Note("notice", verbatim(subject), (Message("Done."),)), user.id)
    world.work()
    raw = db.session.scalars(select(MailboxMail.raw)).one()
    lines = [line for line in raw.partition(b"\r\n\r\n")[0].split(b"\r\n") if b"=?" in line]
    assert len(lines) > 3 and all(len(line) <= 76 for line in lines)
    mail = parse_mail(raw)
    assert re.fullmatch(re.escape(subject) + r"( \[#\w+\])?", mail.subject)
    assert mail.header("To") == f"{name} <zofie@example.org>"
    assert mail.header("Content-Language") == "cs"
