import pytest

from tests.service.api.client import Client, Seat
from tests.world import COVE


@pytest.fixture
def person(app, world):
    return lambda name: Client(app, world.token(world.user(name)))


@pytest.fixture
def table(app, world):
    """Makes a game that has started, and returns a client for each seat, in turn order."""

    def make(*names, source=COVE, **options):
        game_id, users = world.game(*names, source=source, **options)
        return [Seat(app, world.token(user_id), game_id) for user_id in users.values() if user_id]

    return make


@pytest.fixture
def seats(table):
    return table("Ann", "Bob")


@pytest.fixture
def red(seats):
    return seats[0]


@pytest.fixture
def blue(seats):
    return seats[1]


@pytest.fixture
def building(world, red):
    """Red after a roll that gave nothing."""
    world.load_dice(red.game_id, 2, 2)
    red.play("roll")
    return red
