import re

import pytest

from service.accounts.api_tokens import issue_token
from service.api.admin.codes import ADMIN_CODES
from service.moderation import people
from tests.service.api.client import Client
from tests.service.moderation.club import Club, audit_log

WHY = {"reason": "A test."}


@pytest.fixture
def club(world):
    return Club(world)


@pytest.fixture
def desk(app, club):
    return Client(app, issue_token(club.moderator, "desk", ["admin"]))


def admin_routes(app):
    return [
        (method, re.sub(r"<[^>]+>", "1", rule.rule))
        for rule in app.url_map.iter_rules()
        if rule.rule.startswith("/api/v1/admin")
        for method in rule.methods - {"HEAD", "OPTIONS"}
    ]


def test_every_admin_route_refuses_the_wrong_caller_before_it_reads_the_request(app, world, club, desk):
    narrow = issue_token(club.admin, "play", ["read", "play"])
    people.set_role(club.admin, club.moderator, "player", "Retired.")
    callers = {None: 401, world.token(club.red): 403, narrow: 403, desk.token: 403}
    assert len(admin_routes(app)) > 30
    for method, path in admin_routes(app):
        for token, status in callers.items():
            assert Client(app, token).request(method, path, data="{not json").status_code == status, path


def test_no_admin_route_fails_on_something_that_does_not_exist(app, desk):
    for method, path in admin_routes(app):
        for number in ("77", "9" * 30):
            response = desk.request(method, path.replace("/1", f"/{number}"), json=WHY, buffered=True)
            assert response.status_code in (200, 404, 422), path


def test_acts_run_over_the_api(club, desk):
    game, start = f"admin/games/{club.game}", club.loaded.game.head
    assert desk.post(f"{game}/seats/red/timeout", WHY).status_code == 204
    assert desk.get(f"{game}/rewind?seq={start}").json["crosses_reveal"]
    assert desk.post(f"{game}/seats/red/turn-back", WHY).json["seq"] == start
    assert desk.post("admin/time", {"seconds": 60, **WHY}).json == {"games": 1, "next": None}
    assert "hand" in desk.post(f"{game}/hands", WHY).json["seats"]["blue"]
    mute = desk.post(f"admin/people/{club.red}/mute", WHY).json
    assert desk.post(f"admin/sanctions/{mute['id']}/lift", WHY).status_code == 204
    refusal = desk.post(f"{game}/resume", WHY).json
    assert (refusal["code"], refusal["status"]) == ("not_paused", ADMIN_CODES["not_paused"][0])
    assert len(audit_log()) == 6


def test_a_player_reports_and_blocks_over_the_api(app, world, club, desk):
    blue, seq = Client(app, world.token(club.blue)), club.say("red", "oaf")
    report = blue.post("reports", {"game": club.game, "seq": seq, "reason": "Rude."})
    assert report.status_code == 201
    desk.post(f"admin/reports/{report.json['id']}/dismiss", {"reason": "Banter."})
    assert [(each["status"], each["answer"]) for each in blue.get("reports").json["items"]] == [
        ("dismissed", "Banter.")
    ]
    blocked = blue.post("blocks", {"game": club.game, "seat": "red"}).json
    assert blue.get("blocks").json["items"] == [blocked]
    assert blue.get(f"games/{club.game}/events?after={seq - 1}").json["items"][0]["type"] == "talk_hidden"
    assert blue.request("DELETE", f"blocks/{blocked['id']}").status_code == 204
    assert "oaf" in blue.get(f"games/{club.game}/events").text


def test_every_list_answers_with_rows_in_it(app, world, club, desk):
    Client(app, world.token(club.blue)).post("reports", {"game": club.game, "seq": club.say("red", "oaf")})
    desk.post(f"admin/people/{club.red}/warn", WHY)
    desk.post(f"admin/people/{club.red}/notes", {"words": "Rude."})
    world.reply(world.new_mail(club.red)[-1], "stop")
    game, person = f"games/{club.game}", f"people/{club.red}"
    lists = ["games?state=playing", f"{game}/events", f"{game}/messages", "people?search=alice", f"{person}/notes"]
    lists += [f"{person}/sanctions", "reports", "letters", "arrivals", "suppressions", "audit", "health", "trends"]
    assert [path for path in lists if not desk.get(f"admin/{path}").json["items"]] == []
    assert desk.get("admin/overview").json["reports"]["count"] == 1
    assert desk.get("admin/reports/1").json["talk"][0]["words"] == "oaf"
    assert len(desk.get(f"admin/{game}").json["seats"]) == 3
    assert desk.get(f"admin/{person}").json["reliability"]["games"] == 1
    first = desk.get("admin/audit?limit=1").json
    assert desk.get(f"admin/audit?after={first['next']}").json["items"][0]["act"] == "warning"
    assert "A test." in desk.get("admin/audit.csv?act=warning", buffered=True).text
