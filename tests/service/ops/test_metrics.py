from datetime import timedelta

import pytest
from prometheus_client.parser import text_string_to_metric_families

from service.base.database import transactional
from service.delivery.mail_types import Update
from service.delivery.outbox import queue_mail
from service.games.timeouts.sweep import run_sweep
from service.mail.outgoing.outcomes import wait_for_the_server
from tests.installations import opened

UNSENT = "seapost_oldest_unsent_mail_age_seconds"
OVERDUE = "seapost_oldest_overdue_deadline_age_seconds"
TOKEN = "a-token-for-prometheus"


def scraped(world):
    families = text_string_to_metric_families(world.app.test_client().get("/metrics").text)
    return {" ".join([each.name, *each.labels.values()]): each.value for family in families for each in family.samples}


def test_unsent_mail_and_overdue_deadlines_age_until_a_worker_comes(world):
    assert set(scraped(world).values()) == {0}
    game_id, _ = world.rolled_game(turn_seconds=600)
    figures = scraped(world)
    assert figures["seapost_recent_moves api"] == 1
    assert figures["seapost_queue_length outbox"] == figures["seapost_recent_mails_out queued"] > 0

    world.now += timedelta(seconds=40)
    assert (scraped(world)[UNSENT], scraped(world)[OVERDUE]) == (40, 0)

    world.work()
    world.now = world.load(game_id).player_at("red").deadline + timedelta(seconds=70)
    assert (scraped(world)[UNSENT], scraped(world)[OVERDUE]) == (0, 70)

    world.work()
    assert scraped(world)[OVERDUE] == 0


def test_a_mail_that_waits_for_a_retry_is_late_and_one_that_is_held_back_is_not(world):
    ann = world.user("Ann")
    transactional(queue_mail)(Update("notice"), ann, not_before=world.now + timedelta(hours=1))
    world.now += timedelta(seconds=100)
    mail = transactional(queue_mail)(Update("notice"), ann)
    world.now += timedelta(seconds=30)

    wait_for_the_server("Connection refused", mail.id)

    assert scraped(world)[UNSENT] == 30


@pytest.mark.parametrize(
    ("settings", "peer", "headers", "status"),
    [
        ({}, "203.0.113.7", {}, 404),
        ({}, "127.0.0.1", {"X-Forwarded-For": "203.0.113.7"}, 404),
        ({"SEAPOST_TRUSTED_PROXIES": "127.0.0.1"}, "127.0.0.1", {}, 404),
        ({"SEAPOST_URL": "https://games.example.org"}, "127.0.0.1", {}, 404),
        ({"SEAPOST_METRICS_TOKEN": TOKEN}, "127.0.0.1", {}, 401),
        ({"SEAPOST_METRICS_TOKEN": TOKEN}, "127.0.0.1", {"Authorization": "Bearer wröng"}, 401),
        ({"SEAPOST_METRICS_TOKEN": TOKEN}, "203.0.113.7", {"Authorization": f"Bearer {TOKEN}"}, 200),
    ],
)
def test_metrics_are_for_this_machine_or_the_token(environ, settings, peer, headers, status):
    with opened(environ | settings) as app:
        response = app.test_client().get("/metrics", headers=headers, environ_base={"REMOTE_ADDR": peer})

    assert response.status_code == status


def test_only_the_workers_health_check_notices_that_there_is_none(world):
    def statuses():
        return [world.app.test_client().get(path).status_code for path in ("/healthz", "/healthz/worker")]

    assert statuses() == [200, 503]
    run_sweep()
    assert statuses() == [200, 200]
    world.now += timedelta(minutes=3)
    assert statuses() == [200, 503]
