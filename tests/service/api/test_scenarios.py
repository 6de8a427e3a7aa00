import pytest

import rules
from service.scenarios import uploads
from tests.rules.scenarios.maps import LAGOON
from tests.service.api.client import Seat, problem
from tests.service.api.test_whole_game import ISLET
from tests.world import COVE


@pytest.fixture
def ann(person):
    return person("Ann")


@pytest.fixture
def bob(person):
    return person("Bob")


def upload(client, source=COVE, **fields):
    return client.post("scenarios", {"source": source, **fields}).json["slug"]


def slugs(client, query=""):
    return [each["slug"] for each in client.get(f"scenarios?{query}").json["items"]]


@pytest.mark.parametrize(
    ("visibility", "reached", "listed"), [("private", False, False), ("link", True, False), ("public", True, True)]
)
def test_visibility_decides_who_finds_and_plays_a_scenario(ann, bob, visibility, reached, listed):
    slug = upload(ann)
    assert ann.request("PATCH", f"scenarios/{slug}", json={"visibility": visibility}).json["visibility"] == visibility
    answers = [bob.get(f"scenarios/{slug}{tail}") for tail in ("", "/scenario.toml", "/board.svg", "/board.png")]
    answers += [bob.post(f"scenarios/{slug}/copy"), bob.post("games", {"scenario": slug, "bots": 1})]
    assert [each.status_code for each in answers] == ([200] * 4 + [201] * 2 if reached else [404] * 5 + [422])
    assert (slug in slugs(bob)) == listed and slug in slugs(ann)


@pytest.mark.parametrize("method", ["PUT", "PATCH", "DELETE"])
def test_only_the_owner_changes_a_scenario_and_that_is_settled_first(ann, bob, method):
    for slug in (upload(ann, visibility="public"), "classic"):
        problem(bob.request(method, f"scenarios/{slug}", data="{"), 403, "not_your_scenario")
    for slug in (upload(ann), "nothing", "%00"):
        problem(bob.request(method, f"scenarios/{slug}", data="{"), 404, "no_such_scenario")


def test_a_running_game_keeps_its_text_when_the_scenario_is_replaced_or_deleted(ann):
    slug = upload(ann, visibility="link")
    path = f"scenarios/{slug}"
    game = ann.post("games", {"scenario": slug, "bots": 1}).json
    problem(ann.request("PUT", path, json={"source": "name = 1"}), 422, "bad_scenario")
    assert ann.get(f"{path}/scenario.toml").text == COVE
    replaced = ann.request("PUT", path, json={"source": ISLET}).json
    assert (replaced["slug"], replaced["name"], replaced["visibility"]) == (slug, "Islet", "link")
    assert ann.get(f"{path}/scenario.toml").text == ISLET
    assert ann.request("DELETE", path).status_code == 204
    problem(ann.get(path), 404, "no_such_scenario")
    assert ann.get(f"games/{game['id']}").json["position"] == game["position"]


def test_a_copy_of_a_shipped_scenario_is_ones_own(ann):
    copy = ann.get(ann.post("scenarios/classic/copy").location).json
    assert (copy["is_yours"], copy["visibility"], copy["author"]) == (True, "private", "Ann")
    assert copy["source"] == rules.shipped_scenarios()["classic"]


def test_pages_hold_every_scenario_once_with_the_shipped_ones_first(ann, bob):
    uploads = [upload(ann), upload(bob, visibility="public"), upload(ann, visibility="public")]
    seen, after = [], 0
    while after is not None:
        page = ann.get(f"scenarios?limit=2&after={after}").json
        seen, after = seen + [each["slug"] for each in page["items"]], page["next"]
    assert sorted(seen[:-3]) == sorted(rules.shipped_scenarios()) and seen[-3:] == uploads
    assert seen[0] == "new-shores"
    assert (slugs(ann, "only=mine"), slugs(ann, "only=public")) == (uploads[::2], uploads[1:])


@pytest.mark.parametrize("fields", [{}, {"format": "pioneers"}])
def test_a_pioneers_map_is_stored_as_toml_and_answered_with_its_warnings(ann, fields):
    saved = ann.post("scenarios", {"source": f"strict-trade\n{LAGOON}", **fields}).json
    assert len(saved["warnings"]) == 1
    assert rules.read_scenario(ann.get(f"scenarios/{saved['slug']}/scenario.toml").data).name == "Lagoon"
    refused = ann.post("scenarios", {"source": LAGOON.replace("num-players 3", "num-players 8"), **fields})
    assert problem(refused, 422, "bad_scenario")["problems"][0]["line"] == 6


def test_a_check_saves_nothing(ann):
    good, bad = (ann.post("scenarios/check", {"source": text}).json for text in (COVE, COVE.replace("ore5", "oar5")))
    assert (good["ok"], bad["ok"], bad["problems"][0]["line"], slugs(ann, "only=mine")) == (True, False, 8, [])


def test_an_account_holds_only_so_many_scenarios(ann, bob, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_UPLOADS", 1)
    upload(ann)
    problem(ann.post("scenarios/classic/copy"), 409, "too_many_scenarios")
    assert bob.post("scenarios/classic/copy").status_code == 201


def test_a_scenario_that_a_moderator_unpublished_stays_private(ann, bob):
    slug = upload(ann, visibility="public")
    uploads.unpublish_scenario(slug)
    problem(bob.get(f"scenarios/{slug}"), 404, "no_such_scenario")
    problem(ann.request("PATCH", f"scenarios/{slug}", json={"visibility": "link"}), 403, "scenario_withheld")


def test_playtests_are_rationed_by_the_hour(world, ann):
    path = f"scenarios/{upload(ann, ISLET)}/playtest"
    problem(ann.post(path, {"players": 6}), 422, "wrong_seat_count")
    for _ in range(uploads.PLAYTESTS.most):
        report = ann.post(path, {"games": 1}).json
        assert (report["games"], sum(report["wins"].values()), report["stalls"]) == (1, 1, 0)
    refused = ann.post(path, {"games": 1})
    assert problem(refused, 429, "too_many_playtests") and refused.headers["Retry-After"] == "3600"
    world.wait(hours=1)
    assert ann.post(path, {"games": 1}).status_code == 200


def test_a_game_takes_the_options_that_its_scenario_offers(ann):
    defaults = {option["key"]: option["default"] for option in ann.get("scenarios/new-shores").json["options"]}
    assert (defaults["points"], defaults["pirate"]) == (14, True)
    options = defaults | {"points": 9, "pirate": False, "board": "shuffled", "discard_limit": 10}
    game = ann.post("games", {"scenario": "new-shores", "bots": 1, "options": options}).json
    assert (game["position"]["points_to_win"], game["position"]["pirate"]) == (9, None)
    assert options.items() <= game["options"].items()


@pytest.mark.parametrize("count", [5, 6])
def test_five_and_six_seats_play_paired_turns(app, person, count):
    names = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"][:count]
    people = list(map(person, names))
    slug = upload(people[0], COVE.replace("[2, 3]", "[5, 6]"))
    invite = [f"{name.lower()}@example.org" for name in names[1:]]
    game_id = people[0].post("games", {"scenario": slug, "invite": invite}).json["id"]
    for guest in people[1:]:
        game = guest.post(f"games/{game_id}/join").json
    seats = {seat.game()["you"]: seat for seat in (Seat(app, each.token, game_id) for each in people)}

    ended = []
    while len(ended) < 4:
        colour = game["waiting"][0]["seat"]
        legal = [action["command"] for action in seats[colour].game()["legal"]]
        command = next((each for each in ("roll", "end") if each in legal), legal[0])
        if command == "end":
            ended.append((colour, game["position"]["paired"]))
        game = seats[colour].play(command).json
    assert ended == [("red", False), ("orange", True), ("blue", False), ("green", True)]
