"""Who held each seat, and how the game ended for it."""

from datetime import timedelta

from sqlalchemy import select

from service.base.database import db
from service.games.history.tenures import tenures_of
from service.games.models import SeatResult
from tests.world import START


def results(game_id):
    rows = db.session.scalars(select(SeatResult).filter_by(game_id=game_id))
    return {row.seat: (row.place, row.points, row.ending) for row in rows}


def test_each_stretch_of_a_seat_is_kept_with_its_holder(world):
    game, seats = world.game("Alice", "Bob", "Carol")
    for user, commands in ((seats["blue"], "leave"), (seats["blue"], "back"), (seats["blue"], "leave")):
        world.now += timedelta(hours=1)
        world.play(game, user, commands)
    world.play(game, world.load(game).host.user_id, "substitute eve@example.org for blue")
    world.now += timedelta(hours=1)
    world.play(game, eve := world.user("Eve"), "join")

    users = {player.id: player.user_id for player in world.load(game).game.players}
    stretches = [each for each in tenures_of(game) if each.seat == "blue"]
    hours = [START + timedelta(hours=hour) for hour in range(5)]
    assert [(users[each.player_id], each.left_by) for each in stretches] == [
        *[(seats["blue"], None), (seats["blue"], "choice")] * 2,
        (eve, None),
    ]
    assert [(each.began_at, each.ended_at) for each in stretches] == list(zip(hours, [*hours[1:], None], strict=True))


def test_a_refused_submission_leaves_no_stretch_behind(world):
    game, seats = world.game("Alice", "Bob")
    assert world.play(game, seats["blue"], "leave; end").refusal
    assert [(each.bot, each.ended_at) for each in tenures_of(game)] == [(None, None)] * 2


def test_a_win_gives_every_seat_its_place_points_and_ending(world):
    game, seats = world.rolled_game()
    world.play(game, seats["blue"], "leave")
    world.play(game, seats["white"], "resign")
    assert results(game) == {}
    development = {**world.load(game).state.development, "red": ("point",) * 9}
    world.arrange(game, development=development)
    world.play(game, seats["red"], "road B2.7")
    assert results(game) == {"red": (1, 10, "played"), "blue": (2, 1, "left"), "white": (3, 1, "resigned")}
    assert all(each.ended_at == world.now for each in tenures_of(game))


def test_a_game_that_is_closed_has_no_places(world):
    game, seats = world.game("Alice", "Bob")
    for user in seats.values():
        world.play(game, user, "leave")
    assert results(game) == dict.fromkeys(seats, (None, 1, "left"))
