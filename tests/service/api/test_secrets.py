"""No answer shows a seat what it may not see."""

from rules import Cards
from service.base.database import db


def all_that_is_shown(seat):
    paths = ["games", seat.path, *(f"{seat.path}/{part}" for part in ("events", "board.svg", "record"))]
    responses = [
        *map(seat.get, paths),
        seat.play("city B2.4"),
        seat.play("offer 1 wood for 1 ore", query_string="preview=true"),
        seat.play("buy card", query_string="preview=true"),
        seat.play("end", query_string="preview=true"),
    ]
    return [(response.status_code, list(response.headers), response.text) for response in responses]


def test_a_seats_answers_stay_the_same_when_all_that_is_hidden_from_it_changes(world, table):
    red, blue, _ = table("Ann", "Bob", "Cy")
    world.load_dice(red.game_id, 2)
    red.play("roll")
    world.give(red.game_id, red=Cards(wood=1, wool=1, grain=1, ore=1), blue=Cards(ore=3), white=Cards(brick=3))
    before, blues_before = all_that_is_shown(red), blue.game()
    assert [status for status, _, _ in before] == [200, 200, 200, 200, 409, 422, 200, 200, 200]

    world.give(red.game_id, blue=Cards(brick=3), white=Cards(ore=3))
    world.arrange(red.game_id, seed=b"other dice")
    world.load(red.game_id).game.secret = "00" * 32
    db.session.commit()

    assert all_that_is_shown(red) == before
    assert blue.game() != blues_before


def test_only_thief_and_victim_learn_what_was_stolen(table):
    red, blue, white = table("Ann", "Bob", "Cy")
    assert red.play("play knight; robber D1 blue").status_code == 200
    thief, victim, onlooker = (
        next(event for event in seat.events() if event["type"] == "stole") for seat in (red, blue, white)
    )
    assert thief["resource"] == victim["resource"] in ("ore", "grain")
    assert onlooker["resource"] is None and thief["resource"] not in onlooker["text"]


def test_only_its_buyer_learns_which_card_was_drawn(world, building, blue):
    world.give(building.game_id, red=Cards(wool=1, grain=1, ore=1))
    [drawn] = building.play("buy card").json["events"]
    seen = blue.events()[-1]
    assert drawn["card"] and (seen["seq"], seen["card"]) == (drawn["seq"], None)
    assert not {"hand", "development"} & set(blue.game()["position"]["seats"]["red"])
