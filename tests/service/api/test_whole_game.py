import random

import rules
from service.api.schemas.answers import EventSchema, PlayedSchema
from tests.service.api.client import Seat

# Small, rich and short, so that even an aimless player soon wins.
ISLET = '''
name = "Islet"
players = [2, 3]
points = 4
map = """
sea     sea     sea     sea     sea     sea
    sea     wood6   gold5   ore8    sea
sea     grain9  brick8  wool6   gold9   sea
    sea     gold4   grain5  ore10   sea
sea     sea     sea     sea     sea     sea
"""
'''
FAVOURITES = ("city", "settle", "buy_card", "road")


def pick(legal, chance):
    for kind in FAVOURITES:
        if wanted := [action for action in legal if action["type"] == kind]:
            return chance.choice(wanted)
    return chance.choice(legal)


def test_clients_that_only_pick_from_legal_finish_a_game_whose_record_verifies(app, world, person):
    ann, bob = person("Ann"), person("Bob")
    slug = ann.post("scenarios", {"source": ISLET}).json["slug"]
    lobby = ann.post("games", {"scenario": slug, "invite": ["bob@example.org"], "entropy": "from Ann"}).json
    game = bob.post(f"games/{lobby['id']}/join", {"entropy": "from Bob"}).json
    clients = [Seat(app, each.token, lobby["id"]) for each in (ann, bob)]
    seats = {client.game()["you"]: client for client in clients}

    chance = random.Random(1)
    for _ in range(3000):
        if game["status"] != "playing":
            break
        assert [seat for seat, shown in game["position"]["seats"].items() if "hand" in shown] == [game["you"]]
        assert "secret" not in game
        colour = game["waiting"][0]["seat"]
        seen = game if game["you"] == colour else seats[colour].game()
        game = seats[colour].play([pick(seen["legal"], chance)], headers={"If-Match": str(seen["version"])}).json
        assert PlayedSchema().validate(game) == {}

    assert game["status"] == "finished"
    assert EventSchema(many=True).validate(clients[0].events()) == {}
    record = rules.read_record(clients[0].get(f"{clients[0].path}/record").data)
    assert rules.verify(record, lobby["commitment"]) == []
    assert sorted(record.contributions.values()) == ["from Ann", "from Bob"]
    *_, last = rules.replay(record)
    assert last.state.winner == game["position"]["winner"] is not None
