from datetime import timedelta

import pytest

from tests.installations import fail_statements
from tests.service.api.client import problem
from tests.world import COVE

KEYED = {"headers": {"Idempotency-Key": "first"}}


def times_said(seat):
    return [event["type"] for event in seat.events()].count("said")


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("games", {"scenario": "classic", "bots": 1}),
        ("scenarios", {"source": COVE}),
        ("scenarios/check", {"source": COVE}),
        ("scenarios/classic/copy", None),
        ("me/addresses", {"address": "ann@work.example"}),
        ("{game}/join", None),
        ("{game}/actions", {"commands": "say hello"}),
        ("{game}/actions", {"commands": "roll; roll"}),
    ],
)
def test_a_repeat_changes_nothing_and_gets_the_first_answer(red, blue, path, body):
    path = path.format(game=red.path)
    first = red.post(path, body, **KEYED)
    blue.play("say the game moves on")
    before = red.get("games").json, red.get("scenarios").json
    again = red.post(path, body, **KEYED)
    assert again.headers.pop("Idempotency-Replayed") == "true"
    assert (again.status_code, again.data, dict(again.headers)) == (first.status_code, first.data, dict(first.headers))
    assert (red.get("games").json, red.get("scenarios").json) == before


def test_a_repeat_may_be_laid_out_differently(red):
    first = red.post("games", data='{"scenario":"classic","bots":1}', **KEYED)
    assert red.post("games", data='{ "bots": 1, "scenario": "classic" }', **KEYED).data == first.data


def test_a_key_serves_one_request_only(red):
    red.play("say hello", **KEYED)
    problem(red.play("say goodbye", **KEYED), 422, "idempotency_key_reused")
    problem(red.post(f"{red.path}/join", **KEYED), 422, "idempotency_key_reused")
    assert times_said(red) == 1


def test_each_user_has_keys_of_their_own(red, blue):
    assert [seat.play("say hello", **KEYED).json["you"] for seat in (red, blue)] == ["red", "blue"]


def test_a_preview_or_a_stale_request_leaves_its_key_free(red):
    red.play("say hello", query_string="preview=true", **KEYED)
    problem(red.play("say hello", headers=KEYED["headers"] | {"If-Match": "0"}), 412, "stale_version")
    red.play("say hello", **KEYED)
    assert times_said(red) == 1


def test_a_key_is_forgotten_after_a_week(world, red):
    for days in (0, 6, 2):
        world.now += timedelta(days=days)
        red.play("say hello", **KEYED)
    assert times_said(red) == 2


def test_a_move_whose_answer_cannot_be_kept_is_not_made(red):
    fail_statements("UPDATE kept_answers")
    problem(red.play("say hello", **KEYED), 503, "not_ready")
    assert times_said(red) == 0


def test_a_key_has_a_length(red):
    for key in ("", "k" * 256):
        body = problem(red.play("roll", headers={"Idempotency-Key": key}), 422, "invalid_request")
        assert "Idempotency-Key" in body["detail"]
