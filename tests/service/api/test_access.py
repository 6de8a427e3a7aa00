import re

import pytest
from sqlalchemy import update

from service.accounts.models import ApiToken
from service.base.database import db
from tests.service.api.client import Client, problem


def routes_of(app, game_id):
    """Every route that needs a token, so that a new one is tested unasked."""
    return [
        (method, re.sub(r"<int:\w+>", "1", rule.rule.replace("<game_id>", game_id)))
        for rule in app.url_map.iter_rules()
        if rule.rule.startswith("/api/v1/") and not rule.rule.endswith("openapi.json")
        for method in rule.methods - {"HEAD", "OPTIONS"}
    ]


BAD_REQUEST = {"data": "{not json", "query_string": "after=x&preview=x", "headers": {"If-Match": "x"}}


def test_every_route_asks_for_a_token_before_it_reads_the_request(app, red):
    routes = routes_of(app, red.game_id)
    assert len(routes) >= 12
    for method, path in routes:
        response = Client(app).request(method, path, **BAD_REQUEST)
        problem(response, 401, "no_token")
        assert response.headers["WWW-Authenticate"].startswith("Bearer ")


def test_someone_elses_game_looks_exactly_like_one_that_does_not_exist(app, red, person):
    stranger = person("Eve")
    for method, path in routes_of(app, red.game_id):
        if red.game_id in path:
            real = problem(stranger.request(method, path, **BAD_REQUEST), 404, "no_such_game")
            for other_id in ("nosuchgame", "%00", "%ED%A0%80", "x" * 5000):
                assert stranger.request(method, path.replace(red.game_id, other_id), **BAD_REQUEST).json == real


@pytest.mark.parametrize(
    ("header", "code"),
    [("Bearer nonsense", "bad_token"), ("Bearer ÿ", "bad_token"), ("Bearer", "no_token"), ("Basic eDp5", "no_token")],
)
def test_a_wrong_token_is_refused(app, header, code):
    problem(Client(app).get("me", headers={"Authorization": header}), 401, code)


def test_a_token_names_its_account_however_the_scheme_is_spelled(person):
    ann = person("Ann")
    me = ann.get("me", headers={"Authorization": f"bearer  {ann.token} "}).json
    assert (me["email"], me["role"], me["scopes"]) == ("ann@example.org", "player", ["play", "read"])


def test_a_revoked_token_stops_working(world, red):
    db.session.execute(update(ApiToken).values(revoked_at=world.now))
    db.session.commit()
    problem(red.get("me"), 401, "bad_token")


def test_a_token_that_may_only_read_cannot_play(red):
    db.session.execute(update(ApiToken).values(scopes=["read"]))
    db.session.commit()
    assert red.get(red.path).status_code == 200
    problem(red.play("roll"), 403, "missing_scope")
