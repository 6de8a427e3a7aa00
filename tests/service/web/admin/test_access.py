"""These walk the app's own route map, so a route that is added later is covered too."""

import re

import pytest

from service.accounts.api_tokens import issue_token

PLACEHOLDER = re.compile(r"<(?:(\w+)(?:\(([^)]*)\))?:)?(\w+)>")


def requests_under(app, prefix, **real):
    """Every method of every route. What the address names exists where it can, so that no 404 passes for a refusal."""

    def filled(found):
        converter, choices, name = found.groups()
        return choices.split(",")[0].strip(" '\"") if converter == "any" else str(real.get(name, 1))

    rules = [rule for rule in app.url_map.iter_rules() if re.match(rf"{prefix}(/|$)", rule.rule)]
    found = [(method, PLACEHOLDER.sub(filled, rule.rule)) for rule in rules for method in sorted(rule.methods)]
    assert len(found) > 20, f"the route map has too little under {prefix}"
    return found


@pytest.fixture
def table(world):
    game_id, seats = world.rolled_game()
    return {"game_id": game_id, "user_id": seats["red"], "seat": "red"}


def not_refused(requests, send, is_refusal):
    answers = {(method, path): send(method, path) for method, path in requests}
    return {request: answer.status_code for request, answer in answers.items() if not is_refusal(answer)}


def sends_to_sign_in(answer):
    return answer.status_code == 303 and answer.location.startswith("/signin")


def test_every_page_sends_the_anonymous_to_sign_in(app, world, table):
    assert not_refused(requests_under(app, "/admin", **table), world.browser().open, sends_to_sign_in) == {}


def test_every_page_refuses_an_ordinary_player(app, world, table):
    browser = world.browser(table["user_id"])
    token = re.search(r'name="csrf_token" value="([^"]+)"', browser.get("/signin").text)[1]

    def send(method, path):
        return browser.open(method, path, data={"csrf_token": token, "reason": "Because", "confirm": "on"})

    assert not_refused(requests_under(app, "/admin", **table), send, lambda answer: answer.status_code == 403) == {}


@pytest.mark.parametrize("scopes", [["read", "play"], None])
def test_no_token_opens_a_page(app, world, table, scopes):
    headers = {"Authorization": f"Bearer {issue_token(world.user('Ada', admin=True), 'tests', scopes)}"}
    browser = world.browser()

    def send(method, path):
        return browser.open(method, path, headers=headers)

    assert not_refused(requests_under(app, "/admin", **table), send, sends_to_sign_in) == {}


@pytest.mark.parametrize(
    ("caller", "status"), [("anonymous", 401), ("signed-in admin", 401), ("player", 403), ("unscoped admin", 403)]
)
def test_every_api_route_refuses_all_but_the_admin_scope(app, world, table, caller, status):
    admin = world.user("Ada", admin=True)
    tokens = {"player": world.token(table["user_id"]), "unscoped admin": issue_token(admin, "tests", ["read", "play"])}
    headers = {"Authorization": f"Bearer {tokens[caller]}"} if caller in tokens else {}
    browser = world.browser(admin if caller == "signed-in admin" else None)

    def send(method, path):
        return browser.open(method, path, headers=headers, json={"reason": "Because", "confirm": True})

    def is_refusal(answer):
        # A browser's preflight never carries a token, so the API answers it, with nothing.
        is_a_preflight = answer.request.method == "OPTIONS" and answer.status_code == 204 and not answer.data
        return answer.status_code == status or is_a_preflight

    assert not_refused(requests_under(app, "/api/v1/admin", **table), send, is_refusal) == {}
