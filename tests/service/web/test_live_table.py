"""Which moves from an older page go through, and what the page says of standing orders."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from rules import Cards
from service.games.waiters import Places, waiters_of
from tests.programs import eventually
from tests.service.web.test_table import Seat, words


@pytest.fixture
def table(world):
    game_id, seats = world.rolled_game()
    return {colour: Seat(world, game_id, user_id) for colour, user_id in seats.items()}


def log_of(seat, path):
    return words(seat.look(path)).partition("The whole log")[2].partition("Standing orders")[0]


def stamp_of(seat):
    return dict(re.findall(r'name="(version|head)" value="(\d+)"', seat.look().text))


@pytest.mark.parametrize(
    ("meanwhile", "sender", "move", "status"),
    [
        ({"white": "say hello"}, "blue", "accept 1", 200),
        ({"white": "decline 1", "red": "road B2.7"}, "blue", "accept 1", 200),
        ({"red": "road B2.7"}, "blue", "offer 1 ore for 1 wool", 200),
        ({"white": "say hello"}, "red", "end", 200),
        ({"white": "offer 1 brick for 1 wool"}, "red", "road B2.7", 200),
        ({"red": "withdraw 1"}, "blue", "accept 1", 422),
        ({"red": "offer 1 wool for 2 ore"}, "blue", "accept 2", 409),
        ({"white": "offer 1 brick for 1 wool"}, "red", "end", 409),
        ({"blue": "accept 1"}, "red", "end", 409),
        ({"red": "withdraw 1"}, "red", "end", 409),
        ({"red": "end"}, "white", "offer 1 brick for 1 ore", 409),
    ],
)
def test_a_move_is_stale_only_if_what_it_depends_on_has_changed(table, meanwhile, sender, move, status):
    table["red"].send("offer 1 wood for 1 ore")
    seen = stamp_of(table[sender])
    for colour, commands in meanwhile.items():
        assert table[colour].send(commands).status_code == 200
    assert table[sender].send(move, **seen).status_code == status


def test_a_page_that_shows_a_move_which_was_taken_back_is_stale(table):
    table["red"].send("road B2.7")
    seen = stamp_of(table["blue"])
    table["red"].send("undo")
    assert table["blue"].send("offer 1 ore for 1 wool", **seen).status_code == 409
    assert table["blue"].send("offer 1 ore for 1 wool", version=1, head=99999).status_code == 409


def test_one_discard_does_not_spoil_another(world, table):
    game_id = table["red"].game_id
    world.give(game_id, red=Cards(wood=8), white=Cards(brick=8))
    world.load_dice(game_id, 7)
    table["red"].send("end")
    seen = stamp_of(table["white"])
    assert "You discarded" in words(table["red"].send("discard 4 wood"))
    assert table["white"].send("discard 4 brick", **seen).status_code == 200
    assert world.load(game_id).state.hands["white"] == Cards(brick=4)


def test_a_look_at_the_version_is_held_until_the_game_changes(app, table):
    version = int(stamp_of(table["blue"])["version"])
    with ThreadPoolExecutor(1) as pool:
        held = pool.submit(table["blue"].browser.client.get, f"{table['blue'].url}/version?after={version}")
        eventually(lambda: waiters_of(app).waiters, 20, "a held request")
        table["red"].send("road B2.7")
        assert held.result(20).json == {"version": version + 1}


def test_with_no_room_to_hold_it_the_look_is_answered_at_once(app, table):
    waiters_of(app).places = Places(in_all=0, brief=0)
    version = int(stamp_of(table["blue"])["version"])
    assert table["blue"].look(f"/version?after={version}").json == {"version": version}


@pytest.mark.parametrize("path", ["", "/log"])
def test_the_log_tells_only_their_owner_what_orders_did(world, table, path):
    red, _, white = table.values()
    world.give(red.game_id, red=Cards(wood=1, wool=1, grain=1, ore=1))
    assert "It is your order 1. We played buy card for you" in words(red.send("plan buy card"))
    red.send("plan city D1.8")

    assert re.search(r"You drew .*\. That was your plan\..* We dropped your order plan city D1.8", log_of(red, path))
    assert "drew a development card" in log_of(white, path)
    assert not re.search("That was|dropped", log_of(white, path))


def test_the_offer_of_a_post_is_in_the_whole_log_and_at_the_table_only_for_who_can_take_it(table):
    red, blue, white = table.values()
    blue.send("post 1 ore for 1 wood")

    assert "(offer 1). That was your posted trade." in log_of(blue, "/log")
    assert "(offer 1)" in log_of(white, "/log") and "That was" not in log_of(white, "/log")
    assert ["(offer 1)" in log_of(seat, "") for seat in (red, blue, white)] == [True, False, False]


def test_the_choice_of_when_to_roll_shows_what_the_game_does(table):
    blue = table["blue"]
    for setting, label in (("on", "Always"), ("off", "Never"), ("unset", "If I hold no development card")):
        commands = re.search(rf'value="([^"]+)"[^>]*id="roll-{setting}"', blue.look().text)[1]
        assert re.findall(r'aria-pressed="true"\s*>\s*([\w ]+)', blue.send(commands).text) == [label]
    assert "You have no standing orders" in words(blue.send("orders"))
