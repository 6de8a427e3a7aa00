from datetime import UTC, date, datetime, timedelta

import pytest

from service.games.lobby.creation import NewGame, create_game
from service.games.models import Channel
from service.profile.days_away import come_back, go_away
from service.profile.preferences import set_quiet_hours, set_time_zone
from tests.world import COVE

BACK_ON = date(2027, 1, 12)


def sleep_from_22_to_8(user_id):
    set_time_zone(user_id, "UTC")
    set_quiet_hours(user_id, 22, 8)


def test_days_away_count_in_a_game_that_starts_meanwhile(world):
    alice, bob = world.user("Alice"), world.user("Bob")
    game_id = create_game(alice, NewGame("cove", ["bob@example.org"], source=COVE)).game.id
    page = world.browser(alice).submit("/settings/away", back_on=BACK_ON.isoformat())
    assert "Your clock stands still until" in page.text and "I am back" in page.text
    world.play(game_id, bob, "join")
    if world.load(game_id).player_at("red").user_id == bob:
        world.load_dice(game_id, 2)
        world.play(game_id, bob, "roll; end")
    assert world.load(game_id).player_for(alice).deadline.date() > BACK_ON
    assert "Alice went away until" in " ".join(each.text for each in world.log(game_id))


def test_coming_back_in_the_lobby_refunds_the_days(world):
    alice = world.user("Alice")
    game_id = create_game(alice, NewGame("cove", ["bob@example.org"], source=COVE)).game.id
    assert [result.refusal for result in go_away(alice, BACK_ON, Channel.WEB)] == [None]
    come_back(alice, Channel.WEB)
    player = world.load(game_id).player_for(alice)
    assert (player.away_until, player.away_seconds) == (None, 0)


@pytest.mark.parametrize(("hours", "day"), [(2, 12), (26, 13)])
def test_no_deadline_falls_in_quiet_hours_after_days_away(world, hours, day):
    game_id, seats = world.game("Alice", "Bob", turn_seconds=hours * 3600)
    sleep_from_22_to_8(seats["red"])
    go_away(seats["red"], BACK_ON, Channel.WEB)
    assert world.load(game_id).player_at("red").deadline == datetime(2027, 1, day, 9, tzinfo=UTC)


def test_nor_does_that_of_a_fast_decision_that_opens_during_them(world):
    game_id, seats = world.rolled_game("Alice", "Bob", turn_seconds=7200)
    sleep_from_22_to_8(seats["blue"])
    go_away(seats["blue"], BACK_ON, Channel.WEB)
    world.play(game_id, seats["red"], "end")
    assert world.load(game_id).player_at("blue").deadline == datetime(2027, 1, 12, 9, tzinfo=UTC)


def test_going_away_and_coming_straight_back_gains_no_time(world):
    game_id, seats = world.game("Alice", "Bob", turn_seconds=12 * 3600)
    sleep_from_22_to_8(seats["red"])
    world.play(game_id, seats["red"], f"away until {BACK_ON}; back")
    assert world.load(game_id).player_at("red").deadline == world.now + timedelta(hours=12)
