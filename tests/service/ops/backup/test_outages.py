"""What PostgreSQL refuses: for now, or for good."""

import pytest
from sqlalchemy import select, text

from service.accounts.models import User
from service.base.database import db
from service.base.outages import DiskFull
from service.delivery.inbox import IncomingMail
from service.mail.incoming.receive import store_mail
from service.ops.schema import migrate
from tests.installations import opened
from tests.service.api.client import Seat, problem


@pytest.fixture
def environ(postgres, tmp_path):
    with postgres.database() as url:
        environ = {"SEAPOST_HOME": str(tmp_path), "SEAPOST_DATABASE_URL": url}
        with opened(environ):
            migrate()
        yield environ


@pytest.fixture
def refuse_moves(app):
    """PostgreSQL answers each move with the error of that name."""

    def refuse(condition):
        body = f"RAISE {condition};" if condition else "RETURN NEW;"
        db.session.rollback()
        db.session.execute(
            text(
                f"CREATE OR REPLACE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {body} END $$;"
                "CREATE OR REPLACE TRIGGER refuse BEFORE INSERT ON log_entries FOR EACH ROW EXECUTE FUNCTION refuse()"
            )
        )
        db.session.commit()

    return refuse


@pytest.fixture
def red(world):
    """At a game in which red's reply is stored, but not read yet."""
    game_id, seats = world.game("Alice", "Bob")
    prompt = world.new_mail(seats["red"])[-1]
    store_mail(prompt.answer("roll").as_bytes(), prompt.to, prompt.reply_to, "smtp")
    return Seat(world.app, world.token(seats["red"]), game_id)


def test_a_full_disk_is_named_and_a_reply_waits_for_room(refuse_moves, world, red):
    refuse_moves("disk_full")
    assert "disk is full" in problem(red.play("roll"), 503, "not_ready")["detail"]
    with pytest.raises(DiskFull):
        world.work()

    refuse_moves(None)
    world.work()
    assert db.session.scalar(select(IncomingMail.fate)) == "ran"


def test_a_reply_that_the_database_can_never_take_is_set_aside(refuse_moves, world, red):
    refuse_moves("program_limit_exceeded")
    world.work()
    assert db.session.scalar(select(IncomingMail.fate)) == "kept"


def test_an_answer_that_is_ready_goes_out_though_the_server_then_hangs_up(app, postgres, red):
    @app.after_request
    def hang_up(response):
        backend = db.session.scalar(text("SELECT pg_backend_pid()"))
        postgres.run(f"SELECT pg_terminate_backend({backend}, 10000)")
        return response

    assert red.play("roll").json["applied"] == ["roll"]
    assert red.game()["position"]["dice"]


def test_it_can_be_asked_for_a_huge_id_or_a_nul(app):
    assert db.session.get(User, 2**40) is None
    assert db.session.scalar(select(User).filter_by(email="a\0b")) is None
