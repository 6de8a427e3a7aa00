"""The mail kit's replies and robots, round the mail that Seapost really sends."""

from dataclasses import replace

import pytest
from sqlalchemy import delete, select

from rules import Cards
from service.base.database import db
from service.base.idempotency import IdempotencyRecord
from service.delivery.outbox import OutgoingMail
from service.delivery.suppressions import Suppression, suppression_of
from service.games.models import LogEntry
from service.mail.incoming.process import read_inbox
from service.mail.incoming.receive import store_mail
from tests.mailkit import REPLIES, ROBOTS, SHAPES, envelope, reply, robot, turn_mail

TYPED = ["trade 4 wool for 1 ore", "road B2.7"]
OUR_TROUBLE = (
    "dsn-policy-block",
    "dsn-sender-refused-as-5-1-0",
    "dsn-status-contradicts-block",
    "dsn-rate-limit-as-5-2-1",
)


@pytest.fixture(params=["on", "off"])
def environ(environ, request):
    return environ | {"SEAPOST_PLUS_ADDRESSING": request.param}


def deliver(world, raw):
    store_mail(raw, *envelope(raw), way_in="smtp")
    world.work()


def moves_by_mail():
    return db.session.scalars(select(LogEntry.line).filter_by(channel="mail").order_by(LogEntry.seq)).all()


def test_every_shape_of_reply_runs_exactly_what_was_typed(world, turn):
    world.give(world.game_id, red=Cards(wood=1, brick=1, wool=4))
    for shape in REPLIES:
        before = len(moves_by_mail())
        raw = reply(shape, turn.message, "\n".join(TYPED))
        store_mail(raw, *envelope(raw), way_in="smtp")
        read_inbox()
        assert moves_by_mail()[before:] == [f"red: {command}" for command in TYPED], shape.id
        answer = db.session.scalar(select(OutgoingMail).order_by(OutgoingMail.id.desc()).limit(1)).body
        assert [report.command for report in answer.reports] == TYPED and not answer.help, shape.id

        assert not world.play(world.game_id, world.seats["red"], "undo").refusal
        db.session.execute(delete(IdempotencyRecord))
        db.session.commit()


def test_no_robot_is_run_or_answered_and_bad_news_is_noted(world, turn):
    before = db.session.scalars(select(OutgoingMail.id).filter_by(user_id=world.seats["red"])).all()
    for shape in ROBOTS:
        deliver(world, robot(shape, turn.message))
        stop = db.session.get(Suppression, turn.to)
        is_bad_news = shape.expect in ("hard-bounce", "soft-bounce", "complaint") and shape.id not in OUR_TROUBLE
        assert (stop and stop.why) == (shape.expect if is_bad_news else None), shape.id
        if stop:
            db.session.delete(stop)
            db.session.commit()
    assert moves_by_mail() == []
    queued = db.session.scalars(select(OutgoingMail.id).filter_by(user_id=world.seats["red"])).all()
    assert queued == before


def test_a_bounce_of_a_mail_that_we_never_sent_is_ignored(world, turn):
    deliver(world, robot(SHAPES["dsn-unknown-user"], turn_mail()))
    assert db.session.scalar(select(Suppression)) is None


def test_a_reply_after_a_bounce_starts_the_mail_again(world, turn):
    deliver(world, robot(SHAPES["dsn-unknown-user"], turn.message))
    assert suppression_of(turn.to)
    world.reply(turn, "end")
    assert not suppression_of(turn.to) and moves_by_mail() == ["red: end"]


def test_a_reaction_takes_no_seat_back_though_a_word_does(world, turn):
    def is_person():
        return world.load(world.game_id).player_for(world.seats["red"]).is_person

    for _ in range(20):
        if is_person():
            world.wait(days=4)
            world.play(world.game_id, world.seats["blue"], "end")
    assert not is_person()
    deliver(world, robot(SHAPES["reaction-gmail"], turn.message))
    assert not is_person()
    world.reply(turn, "back")
    assert is_person()


def test_the_sender_of_a_mail_without_readable_text_is_told_why(world, turn):
    tnef = replace(SHAPES["gmail-web"], mime="Content-Type: application/ms-tnef\n\nend")
    deliver(world, reply(tnef, turn.message, "end"))
    (answer,) = world.new_mail(turn.to)
    assert answer.kind == "refusal" and "winmail.dat" in answer.text and moves_by_mail() == []
