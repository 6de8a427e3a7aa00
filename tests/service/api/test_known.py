"""The count of cards, in each channel."""

import pytest

from rules import Cards
from tests.service.api.client import problem

HANDS = {"red": Cards(brick=1), "blue": Cards(wood=1, ore=1), "white": Cards()}


def after_a_steal(world, table, **options):
    """Blue shows its two cards in an offer, and red steals one of them."""
    red, blue, white = table("Ann", "Bob", "Cy", allows_spectators=True, **options)
    world.load_dice(red.game_id, 2)
    red.play("roll")
    world.give(red.game_id, **HANDS)
    blue.play("offer 1 wood 1 ore for 1 wool")
    red.play("play knight; robber D1 blue")
    return red, blue, white


def ranges(client, path, seat):
    counted = client.get(f"{path}/known").json["seats"][seat]
    return {resource: (each["least"], each["most"]) for resource, each in counted.items() if each["most"]}


def test_only_those_who_saw_a_steal_count_the_card(world, table, person):
    red, blue, white = after_a_steal(world, table)
    hands = world.load(red.game_id).state.hands
    for witness, other in ((red, "blue"), (blue, "red")):
        assert ranges(witness, red.path, other) == {kind: (held, held) for kind, held in hands[other].items()}
    for watcher in (white, person("Eve")):
        assert ranges(watcher, red.path, "blue") == {"wood": (0, 1), "ore": (0, 1)}
        assert ranges(watcher, red.path, "red") == {"brick": (1, 1), "wood": (0, 1), "ore": (0, 1)}


def test_a_move_that_was_taken_back_is_not_counted(world, building, blue):
    world.give(building.game_id, red=Cards(wool=4, ore=1))
    building.play("trade 4 wool for 1 grain")
    building.play("undo")
    assert ranges(blue, blue.path, "red") == {"wool": (4, 4), "ore": (1, 1)}


@pytest.mark.parametrize("card_counting", [True, False])
def test_mail_site_and_api_count_unless_the_game_was_made_without(world, table, card_counting):
    *_, white = after_a_steal(world, table, card_counting=card_counting)
    user_id = world.load(white.game_id).player_at("white").user_id
    white.play("resend")
    mail, page = world.new_mail(user_id)[-1], world.browser(user_id).get(f"/games/{white.game_id}").text
    (answer,) = world.reply(mail, "How many cards does red have?")

    for text in (mail.text, mail.html, page, answer.text.split("You hold")[0]):
        assert ("1 brick, plus 1 unknown card (wood or ore)" in text) == card_counting
    assert white.get(white.path).json["card_counting"] == card_counting
    if not card_counting:
        problem(white.get(f"{white.path}/known"), 404, "no_card_counting")


def test_a_new_game_takes_the_switch_and_has_no_count_before_it_starts(person):
    ann, wanted = person("Ann"), {"scenario": "classic", "invite": ["bob@example.org"], "bots": 1}
    counted, plain = (ann.post("/api/v1/games", wanted | more).json["id"] for more in ({}, {"card_counting": False}))
    problem(ann.get(f"/api/v1/games/{counted}/known"), 409, "not_started")
    problem(ann.get(f"/api/v1/games/{plain}/known"), 404, "no_card_counting")
