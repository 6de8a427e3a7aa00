import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from service.base.database import db
from service.base.settings import MAX_REQUEST_BYTES
from service.games.command_set import command_set
from service.games.models import Game
from tests.installations import fail_statements
from tests.service.api.client import Client, problem

BAD_BODIES = [
    (b'{"commands": "roll"', 400, "line 1, column 20"),
    (b"commands=roll", 400, "line 1, column 1"),
    (b'{"commands": "r\xf6ll"}', 400, "UTF-8"),
    (b'{"commands": NaN}', 400, "NaN"),
    (b'{"commands": -Infinity}', 400, "Infinity"),
    (b'{"commands": "roll", "commands": "end"}', 400, '"commands" is given twice'),
    (b"[" * 100_000, 400, "nested"),
    (b'{"actions": ' + b"[" * 50 + b"]" * 50 + b"}", 400, "nested"),
    (b'{"commands": 1e999}', 422, "`commands`: The number is too large"),
    (b'{"actions": [{"offer": ' + b"9" * 10_000 + b"}]}", 422, "`actions.0.offer`: The number is too large"),
    (b'{"commands": "say a\\u0000b"}', 422, "U+0000"),
    (b'{"commands": "say \\ud800"}', 422, "U+D800"),
    (b'{"\\udc00": 1}', 422, "U+DC00"),
    (b'["roll"]', 422, "JSON object"),
    (b"", 422, "either `commands`"),
    (b'{"commands": "roll", "actions": []}', 422, "not both"),
    (b'{"commands": ["roll"]}', 422, "`commands`: Not a valid string"),
    (b'{"actions": ["roll"]}', 422, "`actions`: Give a list of objects"),
    (b'{"commands": "roll", "preview": true}', 422, "`preview`: Unknown field"),
]


def test_a_bad_body_changes_nothing_and_its_answer_names_the_cause(red):
    before = red.game()
    for body, status, cause in BAD_BODIES:
        code = "malformed_json" if status == 400 else "invalid_request"
        assert cause in problem(red.post(f"{red.path}/actions", data=body), status, code)["detail"]
    assert red.game() == before


def test_json_is_read_whatever_tool_wrote_it(red):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        body = '{"commands": "say Grüße 🐑",\r\n "actions": null}\r\n'.encode(encoding)
        answer = red.post(f"{red.path}/actions", data=body, content_type="application/x-www-form-urlencoded")
        assert answer.json["events"][0]["words"] == "Grüße 🐑"


def test_a_request_may_fill_one_megabyte_and_no_more(red):
    full = b'{"commands": "say hello"}'.ljust(MAX_REQUEST_BYTES)
    assert red.post(f"{red.path}/actions", data=full).status_code == 200
    problem(red.post(f"{red.path}/actions", data=full + b" "), 413, "too_large")


def test_a_flood_of_wrong_fields_gets_a_short_answer(red):
    flood = {f"{number}{'x' * 200}": 1 for number in range(2000)}
    for body in (flood, {"options": flood}, {"invite": [1] * 2000}):
        response = red.post("games", {"scenario": "classic", **body})
        problem(response, 422, "invalid_request")
        assert len(response.data) < 5000


def test_a_wrong_query_is_named(red):
    for query in ("after=x", "after=-1", f"after={10**30}", "after=1.5", "limit=0", "limit=201"):
        for path in ("games", f"{red.path}/events"):
            body = problem(red.get(f"{path}?{query}"), 422, "invalid_request")
            assert [error["field"] for error in body["errors"]] == [query.partition("=")[0]]


@pytest.mark.parametrize("path", ["/api", "/api/v2/games", "/api/v1/games/", "/api/v1/games/x/nothing"])
def test_an_unknown_path_is_a_problem_too(app, path):
    problem(Client(app).get(path), 404, "no_such_route")


def test_a_wrong_method_is_told_the_right_ones(red):
    response = red.request("DELETE", red.path)
    problem(response, 405, "wrong_method")
    assert "GET" in response.headers["Allow"]


def test_paths_outside_the_api_keep_their_own_errors(app):
    assert Client(app).get("/apiary").mimetype == "text/html"


def test_a_fault_is_logged_and_shows_the_caller_nothing(red, caplog):
    db.session.get_one(Game, red.game_id).snapshot = b"damaged"
    db.session.commit()
    assert "zlib" not in json.dumps(problem(red.get(red.path), 500, "internal_error"))
    assert "zlib.error" in caplog.text


def test_a_database_that_fails_asks_the_caller_to_come_back(red):
    fail_statements("SELECT api_tokens")
    response = red.get("me")
    problem(response, 503, "not_ready")
    assert response.headers["Retry-After"] == "5"


WORDS = st.sampled_from(["classic", "strong", "points", "board", "wood", "red", "B2.4", "B2", "a@example.org", ""])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=4,
)
fuzzed = settings(max_examples=80, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


@fuzzed
@given(field=st.sampled_from(["scenario", "invite", "bots", "turn_seconds", "title", "options"]), value=VALUES)
def test_no_value_in_a_new_game_is_a_fault(red, field, value):
    assert red.post("games", {"scenario": "classic", "bots": 1, field: value}).status_code in (201, 400, 422)


@fuzzed
@given(data=st.data())
def test_no_value_in_an_action_is_a_fault(red, data):
    form = data.draw(st.sampled_from([form for form in command_set().grammar.forms.values() if form.slots]))
    action = {"type": form.type, **{slot.name: data.draw(VALUES) for slot in form.slots}}
    assert red.play([action]).status_code in (200, 400, 422)
