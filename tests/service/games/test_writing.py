"""Rows that are written with no flush behave as if a flush had written them."""

from service.base.database import db
from service.games.writing import write_changes


def test_a_written_row_is_stored_and_leaves_a_flush_nothing_to_do(world):
    game = world.load(world.game("Ann", "Bob")[0]).game
    game.setbacks = 3
    write_changes(game)
    assert not db.session.dirty
    db.session.refresh(game)
    assert game.setbacks == 3


def test_a_change_falls_with_its_savepoint(world):
    game = world.load(world.game("Ann", "Bob")[0]).game
    savepoint = db.session.begin_nested()
    game.setbacks = 3
    write_changes(game)
    savepoint.rollback()
    assert game.setbacks == 0
