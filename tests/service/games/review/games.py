"""A short game with one plain mistake in it."""

from service.games.review.queue import work_out_reviews
from service.games.review.reading import review_for
from tests.world import COVE

# Red and blue each win by their first city, and can pay for it. Red's knight makes its dice wait for a command.
RACE = (
    COVE.replace("points = 10", "points = 3")
    .replace('settlements = ["B2.4"]', 'settlements = ["B2.4", "D2.6"]')
    .replace("hand = { wood = 2, brick = 1, wool = 1 }", "hand = { wood = 1, brick = 1, grain = 2, ore = 3 }")
    .replace('["D1.8"]\nhand = { ore = 2, grain = 1 }', '["D1.8", "B1.10"]\nhand = { grain = 2, ore = 3 }')
    .replace("players = [2, 3]", "players = [2, 2]")
    .partition("[seats.white]")[0]
)


def race(world, *names, **options):
    """Red has rolled, which was move 1."""
    return world.rolled_game(*(names or ("Alice", "Bob")), source=RACE, **options)


def thrown_away(world, *names, **options):
    """With move 2, red ends the turn in which it could win. Blue wins."""
    game_id, seats = race(world, *names, **options)
    play(world, game_id, seats["red"], "end")
    blue_wins(world, game_id, seats)
    return game_id, seats


def blue_wins(world, game_id, seats):
    play(world, game_id, seats["blue"], "city D1.8")
    assert world.load(game_id).state.winner == "blue"


def play(world, game_id, user_id, commands):
    assert world.play(game_id, user_id, commands).refusal is None


def work_out_all():
    while work_out_reviews():
        pass


def asked(world, game_id, user_id=None):
    loaded = world.load(game_id)
    return review_for(loaded, loaded.player_for(user_id) if user_id else None)


def reviewed(world, game_id, user_id=None):
    asked(world, game_id, user_id)
    work_out_all()
    return asked(world, game_id, user_id)
