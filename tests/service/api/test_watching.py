"""The board as a graph, advice, spectators, open tables, and looking back."""

import math

from tests.service.api.client import problem


def test_the_graph_is_true_to_its_coordinates(red):
    board = red.get(f"{red.path}/board").json
    for kind, distance in (("hexes", 104), ("corners", 60), ("edges", 52)):
        spots = {name: (place["x"], place["y"]) for name, place in board[kind].items()}
        for name, place in board[kind].items():
            near = {other for other in spots if abs(math.dist(spots[name], spots[other]) - distance) < 1}
            assert set(place["neighbours"]) == near
    assert board["hexes"]["B2"]["corners"] == ["A2.4", "A3.6", "B2.4", "B2.6", "B1.4", "A2.6"]
    assert board["edges"]["B2.5"]["corners"] == ["B2.4", "B2.6"]


def test_the_board_tells_costs_rates_and_supply(red):
    answer = red.get(f"{red.path}/board")
    board = answer.json
    assert board["costs"]["city"] == {"grain": 2, "ore": 3} and set(board["rates"].values()) == {4}
    assert board["supply"]["red"] == {"roads": 14, "ships": 15, "settlements": 4, "cities": 4}
    assert red.get(f"{red.path}/board", headers={"If-None-Match": answer.headers["ETag"]}).status_code == 304


def test_the_board_explains_each_twist(table):
    red, *_ = table("Ann", "Bob", "Cy", scenario="new-shores")
    pirate = red.get(f"{red.path}/board").json["twists"]["pirate"]
    assert "pirate" in pirate["rules"] and pirate["marks"][0]["place"] == pirate["state"]["pirate"]


def test_a_suggestion_can_be_sent_as_it_is(building, blue):
    assert blue.get(f"{blue.path}/suggestions").json["items"] == []
    best = building.get(f"{building.path}/suggestions").json["items"][0]
    assert "; ".join(building.play(best["actions"]).json["applied"]) == best["commands"]


def test_a_spectator_sees_public_facts_only_and_cannot_move(world, table, person):
    red, _ = table("Ann", "Bob", allows_spectators=True)
    red.play("auto gold on; play knight; robber D1 blue")
    eve = person("Eve")
    game = eve.get(red.path).json
    assert (game["you"], game["legal"], game["orders"]) == (None, [], [])
    for part in ("", "/events", "/board", "/moves/2", "/statistics", "/suggestions", "/board.svg"):
        answer = eve.get(red.path + part)
        assert answer.status_code == 200 and '"hand"' not in answer.text and '"secret"' not in answer.text
    for part, key in (("/events", "items"), ("/moves/2", "events")):
        assert [each["resource"] for each in eve.get(red.path + part).json[key] if each["type"] == "stole"] == [None]
    problem(eve.post(f"{red.path}/actions", {"commands": "say hello"}), 403, "not_a_player")
    problem(eve.post(f"{red.path}/join"), 409, "no_open_seat")
    problem(eve.get(f"{red.path}/record"), 409, "no_record")


def test_anyone_takes_an_open_seat_and_then_the_table_is_closed(person):
    ann, bob, eve = map(person, ("Ann", "Bob", "Eve"))
    game_id = ann.post("games", {"scenario": "classic", "bots": 1, "open_seats": 1}).json["id"]
    assert [game["id"] for game in bob.get("tables").json["items"]] == [game_id]
    assert bob.post(f"games/{game_id}/join").json["status"] == "playing"
    assert eve.get("tables").json["items"] == []
    problem(eve.post(f"games/{game_id}/join"), 404, "no_such_game")


def test_an_earlier_move_shows_the_game_as_it_was(building):
    start = building.get(f"{building.path}/moves/0").json
    assert (start["last"], start["position"]["dice"]) == (1, None)
    assert building.get(f"{building.path}/moves/1").json["position"] == building.game()["position"]
    assert building.get(f"{building.path}/statistics").json["dice"][0]["rolled"] == 1
    problem(building.get(f"{building.path}/moves/2"), 404, "no_such_move")


def test_a_game_that_is_over_can_be_checked_and_played_again(red, blue):
    problem(red.post(f"{red.path}/rematch"), 409, "game_not_over")
    problem(red.get(f"{red.path}/fairness"), 409, "no_record")
    blue.play("resign")
    assert red.get(f"{red.path}/fairness").json == {"is_fair": True, "problems": []}
    asked, answered = (seat.post(f"{red.path}/rematch").json["game"] for seat in (red, blue))
    assert (asked["status"], answered["status"], answered["id"]) == ("lobby", "playing", asked["id"])
