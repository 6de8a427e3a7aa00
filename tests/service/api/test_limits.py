"""Rate limits, and requests from other origins."""

from dataclasses import replace
from datetime import timedelta

from service.api import limits
from service.base.runtime import runtime
from tests.service.api.client import Client, problem


def use_up(world, rate, who):
    while not world.app.extensions["seapost.buckets"].take(rate, who, world.now.timestamp()):
        pass


def test_a_bucket_holds_its_burst_and_refills_at_its_rate():
    buckets, rate = limits.Buckets(), limits.Rate("tries", burst=3, per_second=0.5)
    assert [buckets.take(rate, "ann", moment) for moment in (0, 0, 0, 0, 1, 2, 2, 100)] == [0, 0, 0, 2, 1, 0, 2, 0]


def test_all_tokens_of_an_account_share_a_limit_that_says_when_to_come_back(world, person):
    use_up(world, limits.REQUESTS, world.user("Ann"))
    for ann in (person("Ann"), person("Ann")):
        refused = ann.get("me")
        problem(refused, 429, "rate_limited")
    assert person("Bob").get("me").status_code == 200
    world.now += timedelta(seconds=int(refused.headers["Retry-After"]))
    assert ann.get("me").status_code == 200


def test_bad_tokens_are_limited_by_address_and_hold_up_no_good_one(app, world, person):
    use_up(world, limits.BAD_TOKENS, "127.0.0.1")
    problem(Client(app, "wrong").get("me"), 429, "rate_limited")
    problem(Client(app, "wrong").get("me", environ_base={"REMOTE_ADDR": "127.0.0.2"}), 401, "bad_token")
    assert person("Ann").get("me").status_code == 200


def test_an_operator_can_lift_the_limits(world, person):
    use_up(world, limits.REQUESTS, world.user("Ann"))
    runtime().settings = replace(runtime().settings, rate_limits=False)
    assert person("Ann").get("me").status_code == 200


def test_a_page_of_another_origin_may_use_a_token_but_never_a_cookie(app, world):
    asking = {"Origin": "https://client.example", "Access-Control-Request-Method": "POST"}
    preflight = Client(app).request("OPTIONS", "games/any/actions", headers=asking)
    assert preflight.status_code == 204 and "Authorization" in preflight.headers["Access-Control-Allow-Headers"]
    refused = world.browser(world.user("Ann")).get("/api/v1/me", headers=asking)
    assert refused.status_code == 401 and "Retry-After" in refused.headers["Access-Control-Expose-Headers"]
    for answer in (preflight, refused):
        assert answer.headers["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in answer.headers
    assert "Access-Control-Allow-Origin" not in Client(app).get("/").headers
