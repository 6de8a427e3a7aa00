from dataclasses import replace

import pytest

from tests.sink import Sink


@pytest.fixture
def configure(app):
    """Change some settings of the running app."""

    def change(**values):
        app.extensions["seapost"].settings = replace(app.extensions["seapost"].settings, **values)

    return change


@pytest.fixture
def sink(configure):
    sink = Sink()
    configure(smtp_url=f"smtp://127.0.0.1:{sink.port}")
    yield sink
    sink.stop()


@pytest.fixture
def turn(world):
    """A game, and red's turn mail."""
    world.game_id, world.seats = world.rolled_game()
    for seat in ("blue", "white"):
        world.new_mail(world.seats[seat])
    return world.new_mail(world.seats["red"])[-1]
