from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event

from service.accounts.api_tokens import caller_with, revoke_token
from service.app import create_app
from service.base.database import db
from service.base.runtime import settings
from service.games.lobby.creation import NewGame, create_game
from service.games.waiters import Places, waiters_of
from tests.programs import eventually
from tests.service.api.client import Seat, problem
from tests.world import COVE

PATIENCE = 30  # a test fails before its held request would run out


@pytest.fixture
def waiters(app):
    return waiters_of(app)


@pytest.fixture
def hold(waiters):
    """Starts a request, and returns its future once it is being held."""

    def start(client, path):
        before = len(waiters.waiters)
        held = threads.submit(client.get, f"{path}&wait=100")
        eventually(lambda: len(waiters.waiters) > before, PATIENCE)
        return held

    with ThreadPoolExecutor(10) as threads:
        yield start
        waiters.close()


def next_events(seat):
    return f"{seat.path}/events?after={seat.events()[-1]['seq']}"


def next_updates(client):
    return f"updates?after={client.get('updates').json['cursor']}"


def types_in(held):
    return [each["type"] for each in held.result(PATIENCE).json["items"]]


def test_a_held_request_is_answered_with_the_next_event(hold, red, blue):
    held = hold(blue, next_events(blue))
    red.play("say ahoy")
    assert types_in(held) == ["said"]


def test_it_hears_of_a_commit_that_another_server_made(app, hold, red, blue):
    other = create_app(settings())
    other.extensions["seapost"].clock = app.extensions["seapost"].clock
    held = hold(blue, next_events(blue))
    Seat(other, red.token, red.game_id).play("say ahoy")
    assert types_in(held) == ["said"]


def test_events_that_are_there_already_come_at_once(red):
    assert red.get(f"{red.path}/events?after=0&wait=100").json["items"] == red.events()


def test_with_nothing_new_the_page_is_empty(red):
    assert red.get(f"{next_events(red)}&wait=0.05").json == {"items": [], "next": None}
    cursor = red.get("updates").json["cursor"]
    assert red.get(f"updates?after={cursor}&wait=0.05").json == {"items": [], "next": None, "cursor": cursor}


@pytest.mark.parametrize("wait", ["-1", "121", "nan", "soon"])
def test_a_bad_wait_is_refused(red, wait):
    problem(red.get(f"{red.path}/events?wait={wait}"), 422, "invalid_request")


def test_nothing_hidden_wakes_a_held_request(hold, building, blue):
    paths = next_events(blue), next_updates(blue)
    held = [hold(blue, path) for path in paths]
    assert building.play("auto discard on; plan city B2.4").status_code == 200
    assert building.play("city B2.4").status_code == 422
    assert building.play("say psst", query_string={"preview": "true"}).status_code == 200
    assert [blue.get(f"{path}&wait=0.1").json["items"] for path in paths] == [[], []]
    assert not any(each.done() for each in held)


def test_waiters_hold_no_connection_and_share_one_query(hold, red):
    path = next_events(red)
    for _ in range(5):
        hold(red, path)
    db.session.close()
    eventually(lambda: db.engine.pool.checkedout() == 0, PATIENCE)
    steps = []
    event.listen(db.engine, "begin", lambda connection: steps.append("BEGIN"))
    event.listen(db.engine, "before_cursor_execute", lambda *args: "SELECT" in args[2] and steps.append("SELECT"))
    eventually(lambda: steps.count("BEGIN") >= 2, PATIENCE)
    assert steps[steps.index("BEGIN") :][:3] == ["BEGIN", "SELECT", "BEGIN"]


def test_a_token_that_is_revoked_meanwhile_gets_no_events(hold, red, blue):
    held = hold(blue, next_events(blue))
    owner = caller_with(blue.token)
    revoke_token(owner.user_id, owner.token_id)
    red.play("say ahoy")
    problem(held.result(PATIENCE), 401, "bad_token")


def test_the_surplus_is_held_briefly_and_then_refused(waiters, hold, red, blue):
    waiters.places = Places(in_all=2, each_account=1, brief=1, brief_seconds=0.05)
    path = next_events(red)
    hold(red, path)
    assert red.get(f"{path}&wait=100").json["items"] == []

    waiters.places = Places(in_all=2, each_account=1, brief=0)
    refused = red.get(f"{path}&wait=100")
    problem(refused, 429, "too_many_waiting")
    assert refused.headers["Retry-After"] == "2"
    hold(blue, path)
    waiters.places = Places(in_all=2, each_account=2, brief=0)
    problem(blue.get(f"{path}&wait=100"), 429, "too_many_waiting")


@pytest.mark.parametrize("host", ["Ann", None])
def test_one_request_hears_of_an_invitation(world, hold, person, host):
    bob = person("Bob")
    held = hold(bob, next_updates(bob))
    wanted = NewGame("cove", ["bob@example.org", "eve@example.org"], source=COVE)
    game_id = create_game(host and world.user(host), wanted).game.id
    assert [(game["id"], game["status"]) for game in held.result(PATIENCE).json["items"]] == [(game_id, "lobby")]


def test_the_cursor_misses_no_game_and_shows_no_one_elses(world, person):
    first, second = (world.game("Ann", "Bob")[0] for _ in range(2))
    others, _ = world.game("Bob", "Eve")
    ann, bob = person("Ann"), world.user("Bob")
    path = next_updates(ann)
    for game_id in (first, others, second, first):
        world.play(game_id, bob, "say ahoy")

    page = ann.get(f"{path}&limit=1").json
    assert [game["id"] for game in page["items"]] == [second]
    page = ann.get(f"updates?after={page['next']}").json
    assert page["items"] == [ann.get(f"games/{first}").json] and page["next"] is None
    assert ann.get(f"updates?after={page['cursor']}").json["items"] == []
