"""Real processes, as an operator sees them."""

import json
import re

import pytest

from tests.journeys.harness import local_session
from tests.programs import eventually

pytestmark = pytest.mark.slow

PASSWORD = "an-inbound-secret"


def test_a_little_play_at_debug_level_leaves_no_secret_in_the_log(site, sink):
    site.set(log_level="debug", log_format="json", inbound_secret=PASSWORD, trusted_proxies="127.0.0.1", url=site.url)
    [up] = site.start("up")
    token = site.run("user", "add", "ann@example.org")
    link = site.run("user", "link", "ann@example.org")
    web = local_session()
    game = {"scenario": "classic", "bots": 1}
    assert web.post(f"{site.url}/api/v1/games", json=game, headers={"Authorization": f"Bearer {token}"}).ok
    while not (mail := sink.next_mail()).ready_made:
        pass
    site.send(mail.answer(mail.ready_made[0]))
    up.wait_for('"channel": "mail"')
    web.post(f"{site.url}/inbound/raw", mail.answer("help").as_bytes(), headers={"Authorization": f"Bearer {PASSWORD}"})
    web.get(link, headers={"X-Forwarded-For": "203.0.113.7"})
    web.get(f"{link}/mistyped?token={token}")
    assert up.stop() == 0

    lines = [json.loads(line) for line in up.output.splitlines()]
    assert {"request", "move", "mail in", "mail out"} <= {line["message"] for line in lines}
    assert {"/signin/<token>"} == {line["route"] for line in lines if line.get("client") == "203.0.113.7"}
    key = re.search(r"\+(\w+)@", mail.reply_to)[1]
    secret_key = (site.folder / "home/secret-key").read_text()
    for secret in (key, token, link.rpartition("/")[2], PASSWORD, secret_key, "/signin/first/", "ann@example.org"):
        assert secret not in up.output
    assert not re.search(r"\b(wood|brick|wool|grain|ore)\b", up.output)


def test_each_part_alone_is_quiet_and_stops_cleanly_and_the_web_sees_the_worker_come(site):
    def status(path):
        return local_session().get(site.url + path, timeout=30).status_code

    parts = site.start("web", "receiver", "scheduler")
    assert (status("/healthz"), status("/healthz/worker"), status("/metrics")) == (200, 503, 200)
    parts += site.start("worker")
    eventually(lambda: status("/healthz/worker") == 200, what="the worker's pulse")

    assert [part.stop() for part in parts] == [0] * 4
    assert not any(re.search("INFO|WARNING|ERROR", part.output) for part in parts)
    assert not (site.folder / "home/seapost.db-wal").exists(), "a part was cut off before it closed the database"
