from datetime import datetime, timedelta

import pytest

from service.base.database import db
from service.games.models import Game, Status
from tests.service.api.client import problem
from tests.world import COVE

WITH_BOB = {"scenario": "classic", "invite": ["Bob@Example.org"]}


def test_a_new_game_waits_in_the_lobby_for_its_guests(person):
    ann = person("Ann")
    response = ann.post("games", WITH_BOB | {"bots": 1, "title": "Friday", "options": {"points": 8}})
    game = response.json
    assert response.status_code == 201
    assert (game["status"], game["title"], game["turn_seconds"]) == ("lobby", "Friday", 172800)
    assert (game["you"], game["position"], game["legal"], game["waiting"], game["orders"]) == (None, None, [], [], [])
    assert game["options"]["points"] == 8
    assert [(each["standing"], each["bot"], each["is_you"]) for each in game["players"]] == [
        ("joined", None, True),
        ("invited", None, False),
        ("joined", "strong", False),
    ]
    assert "@" not in response.text
    again = ann.get(response.location)
    assert (again.json, again.headers["ETag"]) == (game, response.headers["ETag"])


def test_the_game_starts_when_the_last_guest_joins_and_joining_again_is_harmless(world, person):
    ann, bob = person("Ann"), person("Bob")
    game_id = ann.post("games", WITH_BOB | {"turn_seconds": 3600}).json["id"]
    assert [game["id"] for game in bob.get("games").json["items"]] == [game_id]
    game = bob.post(f"games/{game_id}/join").json
    assert game["status"] == "playing" and game["you"] in ("red", "blue")
    [wait] = game["waiting"]
    assert (wait["seat"], wait["for"]) == ("red", "setup")
    assert datetime.fromisoformat(wait["deadline"]) == world.now + timedelta(hours=1.5)  # with the reserve
    assert bob.post(f"games/{game_id}/join", {"entropy": "late"}).json["version"] == game["version"]


def test_a_slug_and_a_count_are_read_as_people_and_programs_write_them(person):
    game = person("Ann").post("games", {"scenario": " Classic ", "bots": 2.0, "title": None}).json
    assert (game["scenario"], len(game["players"])) == ("classic", 3)


def test_a_guest_who_declined_cannot_join_a_closed_game(person):
    ann, bob = person("Ann"), person("Bob")
    path = "games/" + ann.post("games", WITH_BOB).json["id"]
    assert bob.post(f"{path}/actions", {"commands": "no"}).json["status"] == "abandoned"
    problem(bob.post(f"{path}/join"), 422, "lobby_closed")
    problem(ann.get(f"{path}/record"), 409, "no_record")


@pytest.mark.parametrize(
    ("change", "code", "cause"),
    [
        ({"scenario": "clasic"}, "unknown_scenario", "`classic`"),
        ({"scenario": None}, "invalid_request", "`scenario`"),
        ({"invite": ["bob"]}, "bad_address", "`bob`"),
        ({"invite": "bob@example.org"}, "invalid_request", "`invite`"),
        ({"invite": ["ann@example.org"]}, "invited_twice", "two seats"),
        ({"bots": 5}, "wrong_seat_count", "makes 7"),
        ({"bots": 10**12}, "invalid_request", "`bots`"),
        ({"bots": True}, "invalid_request", "`bots`"),
        ({"bots": ["stong"]}, "unknown_bot", "`strong`"),
        ({"turn_seconds": 1}, "bad_turn_limit", "300"),
        ({"turn_seconds": "3600"}, "invalid_request", "without quotes"),
        ({"options": {"pionts": 8}}, "bad_scenario", "`points`"),
        ({"entropy": "x" * 301}, "invalid_request", "300"),
    ],
)
def test_a_game_that_cannot_be_made_is_told_why(person, change, code, cause):
    ann = person("Ann")
    assert cause in problem(ann.post("games", WITH_BOB | change), 422, code)["detail"]
    assert ann.get("games").json == {"items": [], "next": None}


@pytest.mark.parametrize("name", ["after", "cursor"])
def test_pages_of_games_come_newest_first_and_miss_none(person, name):
    ann = person("Ann")
    made = [ann.post("games", WITH_BOB).json["id"] for _ in range(3)]
    first = ann.get("games?limit=2").json
    ann.post("games", WITH_BOB)
    second = ann.get(f"games?limit=2&{name}={first['next']}").json
    assert [game["id"] for game in first["items"] + second["items"]] == made[::-1]
    assert second["next"] is None


def test_an_unchanged_game_is_not_sent_again(red, blue):
    response = red.get(red.path)
    tag = response.headers["ETag"]
    assert tag.startswith(f'"{response.json["version"]}-') and tag != blue.get(blue.path).headers["ETag"]
    for header in (tag, f"W/{tag}", f'"other", {tag}'):
        unchanged = red.get(red.path, headers={"If-None-Match": header})
        assert (unchanged.status_code, unchanged.data, unchanged.headers["ETag"]) == (304, b"", tag)
    blue.play("say hello")
    assert red.get(red.path, headers={"If-None-Match": tag}).status_code == 200


def test_a_bots_seat_has_a_deadline_that_holds_still(world, table):
    red, blue, _ = table("Ann", "Bob", "Cy", turn_seconds=3600)
    assert red.play("leave").json["legal"] == []
    game = blue.game()
    assert datetime.fromisoformat(game["waiting"][0]["deadline"]) == world.now + timedelta(hours=1)
    world.now += timedelta(minutes=1)
    assert blue.game() == game


def test_a_paused_game_offers_no_move_and_waits_for_no_one(red):
    db.session.get_one(Game, red.game_id).status = Status.PAUSED
    db.session.commit()
    game = problem(red.play("roll"), 422, "game_paused")["game"]
    assert (game["status"], game["legal"], game["waiting"]) == ("paused", [], [])


def test_an_upload_is_listed_and_played_by_its_owner_alone(person):
    ann, bob = person("Ann"), person("Bob")
    response = ann.post("scenarios", {"source": COVE})
    upload = response.json
    assert upload.pop("warnings") == []
    assert (response.status_code, upload["name"], upload["players"], upload["shipped"]) == (201, "Cove", [2, 3], False)
    shipped = bob.get("scenarios").json["items"]
    assert {"classic", "new-shores"} <= {each["slug"] for each in shipped}
    assert ann.get("scenarios").json["items"] == [*shipped, upload]
    assert ann.post("games", {"scenario": upload["slug"], "bots": ["random"]}).json["status"] == "playing"
    problem(bob.post("games", {"scenario": upload["slug"], "bots": 1}), 422, "unknown_scenario")


def test_a_bad_upload_has_every_problem_named(person):
    ann = person("Ann")
    source = COVE.replace("points = 10", 'points = "many"').replace("ore5", "oar5")
    problems = problem(ann.post("scenarios", {"source": source}), 422, "bad_scenario")["problems"]
    assert {each["key"].partition(".")[0] for each in problems} == {"points", "map"}
    assert all(each["line"] for each in problems)
    assert "line 1" in problem(ann.post("scenarios", {"source": "name = = 1"}), 422, "bad_scenario")["detail"]
