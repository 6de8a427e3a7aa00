from datetime import timedelta

import pytest

import rules
from service.base.database import db
from service.games.lobby.creation import NewGame, create_game
from service.games.models import Outage
from service.moderation import clocks, seats
from service.moderation.rewind import cancel_game
from service.profile.deletion import delete_account
from tests.service.api.client import problem


@pytest.fixture
def moderator(world):
    return world.user("Mod", admin=True)


@pytest.fixture
def game(town):
    return town.game("Ann", "Bob", "Cy", rated=False)


@pytest.fixture
def red(world, game):
    """The name of whoever places first."""
    return world.load(game).player_at("red").name


def place(town, game_id):
    loaded = town.world.load(game_id)
    player = loaded.player_at(rules.waiting(loaded.state)[0].seat)
    town.play(game_id, player.name, rules.BOTS["strong"]().suggest(loaded.view(player))[0].commands)


def reliability(town, name):
    return town.record(name)["reliability"]


def test_a_decision_in_time_gives_the_time_to_reply(town, world, game, red):
    world.wait(hours=3)
    place(town, game)
    assert town.record(red).items() >= {"reliability": 1, "reply_seconds": 3 * 3600}.items()


def test_a_time_out_costs_a_little_until_it_is_forgiven(town, world, game, red, moderator):
    world.wait(days=2)
    assert reliability(town, red) == 0.91
    clocks.forgive_timeout(moderator, game, "red", "It was our fault.")
    assert reliability(town, red) == 1


def test_days_away_count_neither_as_late_nor_as_slow(town, world, game, red):
    town.play(game, red, "away until 2027-01-12")
    world.wait(days=6, hours=13)
    place(town, game)
    assert town.record(red).items() >= {"reliability": 1, "reply_seconds": 3600}.items()


@pytest.mark.parametrize("hours", [10, 60])
def test_nor_does_an_outage(town, world, game, red, hours):
    world.work()
    db.session.add(Outage(began_at=world.now, ended_at=world.now + timedelta(hours=hours)))
    db.session.commit()
    world.wait(hours=hours + 1)
    place(town, game)
    assert town.record(red).items() >= {"reliability": 1, "reply_seconds": 3600}.items()


def test_nor_a_moderators_act(town, game, red, moderator):
    clocks.force_timeout(moderator, game, "red", "Hurry.")
    seats.hand_seat_to_bot(moderator, game, "red", "Enough.")
    assert reliability(town, red) == 1


def test_leaving_costs_much_and_fades_with_later_games(town, game):
    town.play(game, "Bob", "leave")
    figures = [reliability(town, "Bob")]
    for _ in range(3):
        town.result("Bob", "Di", rated=False)
        figures.append(reliability(town, "Bob"))
    assert figures == [0.5, 0.7, 0.8, 0.85]


def test_the_last_person_at_a_table_may_go_and_games_against_bots_do_not_count(town, game):
    for name in ("Ann", "Bob", "Cy"):
        town.play(game, name, "leave")
    town.play(town.game("Cy", bots=["easy"], rated=False), "Cy", "resign")
    assert [reliability(town, name) for name in ("Ann", "Bob", "Cy")] == [0.5, 0.5, 1]


def test_taking_over_a_seat_earns_some_back(town, game):
    town.play(town.game("Eve", "Di"), "Eve", "leave")
    town.play(game, "Bob", "leave")
    town.play(game, "Ann", "substitute eve@example.org for Bob")
    assert reliability(town, "Eve") == 0.5
    town.play(game, "Eve", "join")
    assert reliability(town, "Eve") == 0.7 and reliability(town, "Bob") == 0.5


def test_an_open_table_can_ask_for_a_least_reliability(town, world, game):
    town.play(game, "Bob", "leave")
    table = create_game(world.user("Di"), NewGame("classic", open_seats=2, least_reliability=0.8)).game.id
    bob, cy = town.client("Bob"), town.client("Cy")
    assert [len(client.get("tables").json["items"]) for client in (bob, cy)] == [0, 1]
    assert "yours is 50%" in problem(bob.post(f"games/{table}/join"), 409, "not_reliable_enough")["detail"]
    assert cy.post(f"games/{table}/join").status_code == 200


@pytest.mark.parametrize("ending", ["the last resigns", "a moderator closes it", "the others delete their accounts"])
def test_what_the_others_do_afterwards_excuses_no_leaver(town, world, game, moderator, ending):
    town.play(game, "Bob", "leave")
    if ending == "a moderator closes it":
        cancel_game(moderator, game, "Enough.")
    for name in ("Ann", "Cy"):
        if ending == "the last resigns":
            town.play(game, name, "resign")
        elif ending != "a moderator closes it":
            delete_account(world.user(name), f"{name.lower()}@example.org")
    assert reliability(town, "Bob") == 0.5
