import socket

import pytest

from service.base.heartbeats import RECEIVER, last_beat
from service.base.queues import look_afresh
from service.games.lobby.creation import NewGame, create_game
from service.games.timeouts.sweep import run_sweep
from service.mail.incoming.smtp_receiver import receiving
from service.moderation.lists.health import health
from tests.programs import eventually
from tests.service.ops.test_metrics import scraped


@pytest.fixture
def worker_health(world):
    def ask():
        run_sweep()
        return world.app.test_client().get("/healthz/worker")

    return ask


@pytest.fixture
def invite(world, sink, configure):
    def send(**answers):
        configure(inbound_secret="a way for replies")
        sink.answers = {f"{name}@example.org": answer for name, answer in answers.items()}
        sink.start()
        create_game(world.user("Alice"), NewGame("classic", list(sink.answers)))
        world.work()

    return send


def tile(world, name):
    return next(part for part in health(world.user("Mod", admin=True)) if part.name == name)


def test_a_server_that_refuses_every_mail_shows_everywhere_until_it_takes_one(world, sink, invite, worker_health):
    invite(bob="554 5.7.1 Blocked", carol="554 5.7.1 Blocked", alice2="554 5.7.1 Blocked")
    answer = worker_health()
    assert answer.status_code == 503 and answer.json["queues"]["outbox"]["refused"] == 3
    assert not tile(world, "Outbox").is_well and "554 5.7.1 Blocked" in tile(world, "Outbox").remark
    assert (scraped(world)["seapost_queue_in_trouble outbox"], scraped(world)["seapost_queue_refused outbox"]) == (1, 3)
    sink.answers = {}
    world.wait(seconds=5)
    assert worker_health().json["status"] == "ok" and tile(world, "Outbox").is_well


def test_one_stuck_mail_is_named_with_its_age_but_without_its_address(world, invite, worker_health):
    invite(bob="451 4.2.0 <bob@example.org> is busy", carol="250 OK")
    world.wait(seconds=30)
    answer = worker_health()
    outbox = answer.json["queues"]["outbox"]
    assert (answer.status_code, answer.json["status"]) == (200, "degraded") and "bob" not in answer.text
    assert (outbox["stuck"], outbox["oldest_age_seconds"]) == (["outgoing mail 1"], 30)
    assert "Outgoing mail 1: 451" in tile(world, "Outbox").remark


def test_health_notices_that_nothing_receives_mail(app, world, sink, worker_health):
    assert "Nothing receives mail" in worker_health().json["detail"] and not tile(world, "Inbox").is_well
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        with receiving(app, bound):
            eventually(lambda: look_afresh() or last_beat(RECEIVER))
    assert worker_health().status_code == 200
    world.wait(minutes=3)
    assert worker_health().status_code == 503


def test_health_warns_when_mail_has_gone_out_for_a_day_and_none_has_come_in(world, invite, worker_health):
    invite(bob="250 OK")
    world.wait(hours=25)
    assert "none has ever come in" in worker_health().json["queues"]["inbox"]["trouble"]
