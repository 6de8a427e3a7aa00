import pytest


@pytest.fixture
def turn(world):
    """A game, and red's turn mail."""
    world.game_id, world.seats = world.rolled_game()
    for seat in ("blue", "white"):
        world.new_mail(world.seats[seat])
    return world.new_mail(world.seats["red"])[-1]
