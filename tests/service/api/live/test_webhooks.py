"""No worker runs here, so nothing is called."""

import pytest

from service.delivery.webhooks.management import MAX_WEBHOOKS, PINGS
from tests.service.api.client import problem

URL = "https://bot.example.org/seapost"


@pytest.fixture
def ann(person):
    return person("Ann")


def test_a_webhook_shows_its_secret_once_and_can_be_deleted(ann):
    made = ann.post("webhooks", {"url": f" {URL}\n"})
    webhook = dict(made.json)
    assert made.status_code == 201 and webhook.pop("secret").startswith("whsec_")
    assert (webhook["url"], webhook["types"], webhook["format"]) == (URL, ["game.waiting"], "standard")
    assert ann.get("webhooks").json == {"items": [webhook], "next": None}
    assert ann.get(made.location).json == webhook | {"deliveries": []}
    assert ann.request("DELETE", made.location).status_code == 204
    problem(ann.get(made.location), 404, "no_such_webhook")


def test_a_ping_shows_among_the_deliveries_and_pings_are_limited(ann):
    path = ann.post("webhooks", {"url": URL}).location
    ping = ann.post(f"{path}/ping")
    assert (ping.status_code, ping.json["type"], ping.json["status"]) == (202, "ping", "queued")
    assert ann.get(path).json["deliveries"] == [ping.json]
    for _ in range(PINGS.most - 1):
        ann.post(f"{path}/ping")
    problem(ann.post(f"{path}/ping"), 429, "too_many_pings")


def test_to_anyone_else_a_webhook_does_not_exist(ann, person):
    path, bob = ann.post("webhooks", {"url": URL}).location, person("Bob")
    assert bob.get("webhooks").json["items"] == []
    for method, tail in (("GET", ""), ("DELETE", ""), ("POST", "/ping"), ("POST", "/enable")):
        problem(bob.request(method, path + tail), 404, "no_such_webhook")
    assert ann.post(f"{path}/enable").json["enabled"]


@pytest.mark.parametrize(
    ("body", "form"),
    [
        ({"url": "https://discord.com/api/webhooks/1/a"}, "discord"),
        ({"url": "https://hooks.slack.com/services/a"}, "slack"),
        ({"url": "https://notdiscord.com/"}, "standard"),
        ({"url": URL, "format": "slack"}, "slack"),
    ],
)
def test_the_format_follows_the_url_unless_it_is_named(ann, body, form):
    assert ann.post("webhooks", body).json["format"] == form


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({}, "invalid_request"),
        ({"url": URL, "types": []}, "invalid_request"),
        ({"url": URL, "types": ["game.over"]}, "invalid_request"),
        ({"url": "bot.example.org"}, "bad_webhook_url"),
        ({"url": "http://127.0.0.1/"}, "private_webhook_url"),
    ],
)
def test_a_bad_webhook_is_refused(ann, body, code):
    problem(ann.post("webhooks", body), 422, code)


def test_an_account_has_only_so_many(ann):
    for _ in range(MAX_WEBHOOKS):
        assert ann.post("webhooks", {"url": URL}).status_code == 201
    problem(ann.post("webhooks", {"url": URL}), 409, "too_many_webhooks")
