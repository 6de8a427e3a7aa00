"""The mail kit's replies and robots, round the mail that Seapost really sends."""

import pytest
from sqlalchemy import select

from service.base.database import db
from service.base.mail_stops import MailStop, stop_on
from service.base.outbox import Letter
from service.games.models import Entry
from service.inbox.receive import store_mail
from tests.mailkit import REPLIES, ROBOTS, SHAPES, envelope, reply, robot, turn_mail

TYPED = ["offer 1 wood for 1 ore", "road B2.7", "end"]


@pytest.fixture(params=["on", "off"])
def environ(environ, request):
    return environ | {"SEAPOST_PLUS_ADDRESSING": request.param}


def deliver(world, raw):
    store_mail(raw, *envelope(raw), way_in="smtp")
    world.work()


def moves_by_mail():
    return db.session.scalars(select(Entry.line).filter_by(channel="mail").order_by(Entry.seq)).all()


def has_lost_the_key(shape, turn):
    return "+" not in turn.reply_to and "{{subject" not in shape.headers.get("Subject", "{{subject}}")


@pytest.mark.slow
@pytest.mark.parametrize("shape", REPLIES, ids=lambda shape: shape.id)
def test_every_shape_of_reply_runs_exactly_what_was_typed(world, turn, shape):
    deliver(world, reply(shape, turn.message, "\n".join(TYPED)))
    assert moves_by_mail() == ([] if has_lost_the_key(shape, turn) else [f"red: {command}" for command in TYPED])
    assert has_lost_the_key(shape, turn) or world.new_mail(turn.to) == []


def test_no_robot_is_run_or_answered_and_bad_news_is_noted(world, turn):
    before = db.session.scalars(select(Letter.id).filter_by(user_id=world.seats["red"])).all()
    for shape in ROBOTS:
        deliver(world, robot(shape, turn.message))
        stop = db.session.get(MailStop, turn.to)
        is_bad_news = shape.expect in ("hard-bounce", "soft-bounce", "complaint")
        assert (stop and stop.why) == (shape.expect if is_bad_news else None), shape.id
        if stop:
            db.session.delete(stop)
            db.session.commit()
    assert moves_by_mail() == []
    letters = db.session.scalars(select(Letter.id).filter_by(user_id=world.seats["red"])).all()
    assert letters == before


def test_a_bounce_of_a_mail_that_we_never_sent_is_ignored(world, turn):
    deliver(world, robot(SHAPES["dsn-unknown-user"], turn_mail()))
    assert db.session.scalar(select(MailStop)) is None


def test_a_reply_after_a_bounce_starts_the_mail_again(world, turn):
    deliver(world, robot(SHAPES["dsn-unknown-user"], turn.message))
    assert stop_on(turn.to)
    world.reply(turn, "end")
    assert not stop_on(turn.to) and moves_by_mail() == ["red: end"]
