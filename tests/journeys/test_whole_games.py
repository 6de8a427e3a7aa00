"""Games from start to end against a running `seapost up`."""

import json
from datetime import UTC, datetime

import pytest

import rules
from tests.programs import eventually

FRIENDS = ["ann@example.org", "bob@example.org", "cleo@example.org"]
MOST_STEPS = 3000


def verified_record(site, client, game):
    record = client.get(f"/games/{game['id']}/record")
    (site.folder / "record.json").write_text(json.dumps(record))
    site.run("verify", "record.json", "--commitment", game["commitment"])
    assert f"{game['position']['winner']} won" in site.run("replay", "record.json")
    return record


@pytest.mark.slow
def test_three_players_who_read_nothing_but_their_mail_finish_a_game(site, sink):
    site.set(sweep_seconds=1)
    site.start("up")
    game_id = site.run("game", "new", "new-shores", *FRIENDS)

    told_the_result = set()
    for _ in range(MOST_STEPS):
        mail = sink.next_mail()
        assert mail.message["X-Seapost-Game"] == game_id
        if mail.kind == "result":
            told_the_result.add(mail.to)
        elif mail.ready_made:
            site.send(mail.answer(mail.ready_made[0]))
        if told_the_result == set(FRIENDS):
            break

    ann = site.client(FRIENDS[0])
    game = ann.get(f"/games/{game_id}")
    assert game["status"] == "finished"
    goal = rules.read_scenario(rules.shipped_scenarios()["new-shores"]).points
    assert game["position"]["seats"][game["position"]["winner"]]["points"] >= goal
    assert len(verified_record(site, ann, game)["seats"]) == 3


def test_a_rest_client_that_picks_from_the_legal_list_finishes_a_game(site, sink):
    site.set(rate_limits="off")
    site.start("up")
    ann = site.client(FRIENDS[0])
    game = ann.post("/games", scenario="new-shores", bots=2)
    path = f"/games/{game['id']}"

    def needs_me(game):
        return game["status"] == "finished" or any(each["seat"] == game["you"] for each in game["waiting"])

    for _ in range(MOST_STEPS):
        if not needs_me(game):
            game = eventually(lambda: needs_me(found := ann.get(path)) and found, what="the bots")
        if game["status"] == "finished":
            break
        game = ann.post(f"{path}/actions", commands=min(game["legal"], key=preference)["command"])

    assert game["status"] == "finished"
    record = verified_record(site, ann, game)
    assert f"{game['you']}: end" in record["moves"]


def preference(action):
    verbs = ["city", "settle", "road", "roll", "end"]
    verb = action["command"].split()[0]
    return verbs.index(verb) if verb in verbs else len(verbs)


def test_a_game_whose_player_never_answers_moves_on_at_the_deadline(site, sink):
    site.set(min_turn_seconds=1, sweep_seconds=0.1)
    site.start("up")
    ann = site.client(FRIENDS[0])
    path = "/games/" + ann.post("/games", scenario="new-shores", bots=1, turn_seconds=1)["id"]

    def my_settlements(game):
        return game["position"]["seats"][game["you"]]["settlements"]

    asked = eventually(lambda: (game := ann.get(path))["waiting"][0]["seat"] == game["you"] and game)
    eventually(lambda: ann.get(path)["version"] > asked["version"], what="the time-out")
    assert datetime.now(UTC) >= datetime.fromisoformat(asked["waiting"][0]["deadline"])

    # After the third time-out, a game against bots alone waits.
    eventually(lambda: "will wait for you" in sink.next_mail().subject, what="the third time-out")
    game = ann.get(path)
    assert game["status"] == "playing" and len(my_settlements(game)) == 2 and game["position"]["turn"] >= 1
