"""Held requests and webhooks against real processes."""

import ctypes
import http.client
import json
import signal
import sys
from contextlib import ExitStack, closing
from datetime import datetime
from pathlib import Path

import pytest
import standardwebhooks

from service.games.waiters import Places
from tests.journeys.conftest import site  # noqa: F401
from tests.journeys.harness import PATIENCE
from tests.programs import eventually
from tests.service.delivery.webhooks.endpoint import Endpoint

pytestmark = pytest.mark.slow


def test_many_held_requests_starve_no_other_and_are_answered_at_shutdown(site):  # noqa: F811
    site.set(rate_limits="off")
    [server] = site.start("up")
    clients = [site.client(f"player{number}@example.org") for number in range(4)]
    assert 200 / len(clients) <= Places().each_account
    with ExitStack() as stack:

        def hold(client, after):
            connection = stack.enter_context(closing(http.client.HTTPConnection("127.0.0.1", site.port, PATIENCE)))
            token = {"Authorization": client.session.headers["Authorization"]}
            connection.request("GET", f"/api/v1/updates?after={after}&wait=120", headers=token)
            return connection

        held = [hold(client, 0) for client in clients for _ in range(50)]
        invite = [f"player{number}@example.org" for number in (1, 2, 3)]
        game = clients[0].post("/games", scenario="classic", invite=invite)
        assert {json.load(each.getresponse())["items"][0]["id"] for each in held} == {game["id"]}

        last = hold(clients[0], 99)
        clients[0].get("/games")
        assert server.stop() == 0
        assert json.load(last.getresponse())["items"] == []


@pytest.mark.skipif(sys.platform != "linux", reason="It names a thread by /proc.")
def test_a_stop_signal_is_obeyed_whichever_thread_gets_it(site):  # noqa: F811
    [server] = site.start("up")
    site.client("ann@example.org").get("/games")
    pid = server.popen.pid
    other_thread = min(int(task.name) for task in Path(f"/proc/{pid}/task").iterdir() if int(task.name) != pid)
    assert ctypes.CDLL(None).tgkill(pid, other_thread, signal.SIGTERM) == 0
    assert server.popen.wait(20) == 0


def test_the_worker_calls_a_webhook(site):  # noqa: F811
    site.set(webhook_allow="127.0.0.1")
    site.start("up")
    ann = site.client("ann@example.org")
    with closing(Endpoint()) as endpoint:
        secret = ann.post("/webhooks", url=endpoint.url)["secret"]
        game = ann.post("/games", scenario="classic", bots=2)
        call = eventually(lambda: endpoint.calls, PATIENCE)[0]
    verified = standardwebhooks.Webhook(secret).verify(call.body, call.headers)
    assert datetime.fromisoformat(verified.pop("timestamp")).tzinfo
    assert verified == {"type": "game.waiting", "data": {"game": game["id"]}}
