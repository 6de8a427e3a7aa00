"""Web, worker, scheduler and receiver as processes of their own."""

import signal

import pytest
from redis import Redis

from tests.programs import eventually, free_port

pytestmark = pytest.mark.slow

NEVER = 3600


def start_a_game_and_move_by_mail(site, sink):
    ann = site.client("ann@example.org")
    path = "/games/" + ann.post("/games", scenario="new-shores", bots=1)["id"]
    mail = sink.next_mail("turn")
    site.send(mail.answer(mail.ready_made[0]))
    eventually(lambda: (game := ann.get(path))["position"]["seats"][game["you"]]["settlements"], what="the move")


def test_over_redis_a_commit_in_one_process_wakes_the_worker_in_another(site, sink):
    site.start_redis(free_port())
    site.set(sweep_seconds=NEVER)
    parts = site.start("web", "worker", "receiver")

    start_a_game_and_move_by_mail(site, sink)
    site.run("game", "new", "classic", "bob@example.org", "--bots", "2")

    assert sink.next_mail("invite").to == "bob@example.org"
    assert [part.stop() for part in parts] == [0, 0, 0]


def test_the_scheduler_keeps_one_nudge_waiting_in_redis_for_each_job(site):
    port = free_port()
    site.start_redis(port)
    site.set(sweep_seconds=0.02)
    [scheduler] = site.start("scheduler")

    with Redis("127.0.0.1", port) as redis:
        eventually(lambda: redis.info("commandstats").get("cmdstat_llen", {}).get("calls", 0) > 200, what="many sweeps")
        assert [redis.llen(f"seapost.{job}") for job in ("inbox", "games", "outbox")] == [1, 1, 1]
    assert scheduler.stop(signal.SIGINT) == 0


def test_without_redis_a_lone_worker_finds_the_work_of_the_other_parts(site, sink):
    site.set(sweep_seconds=0.2)
    web, _, _ = site.start("web", "worker", "receiver")

    start_a_game_and_move_by_mail(site, sink)

    assert "finds work by its own sweep" in web.output


def test_games_go_on_while_redis_is_down(site, sink):
    site.set(broker_url=f"redis://127.0.0.1:{free_port()}/0", sweep_seconds=0.2)
    [up] = site.start("up")

    start_a_game_and_move_by_mail(site, sink)

    assert up.output.count("work waits for the sweep") == 1
    assert up.stop() == 0
