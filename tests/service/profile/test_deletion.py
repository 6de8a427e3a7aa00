import pytest
from sqlalchemy import select

import rules
from service.accounts.api_tokens import caller_with
from service.base.database import Model, db
from service.base.errors import Conflict, Invalid, Unauthorised
from service.games.history.records import record_of
from service.games.lobby.creation import NewGame, create_game
from service.profile.deletion import delete_account
from service.profile.export import export_text
from service.profile.preferences import rename


def tables_that_hold(word):
    tables = Model.metadata.sorted_tables
    return [table.name for table in tables if word in str(db.session.execute(select(table)).all()).lower()]


def test_a_bot_plays_on_for_a_deleted_player_and_nothing_names_them(world):
    game_id, _ = world.game("Zelda", "Bob")
    zelda = world.user("Zelda")
    token, browser = world.token(zelda), world.browser(zelda)
    world.play(game_id, zelda, "say I live in Zeldaville")
    rename(zelda, "Zelda the Second")
    delete_account(zelda, " Zelda@example.org")
    assert tables_that_hold("zelda") == []
    world.work()
    loaded = world.load(game_id)
    assert loaded.game.status == "playing" and [player.name for player in loaded.people] == ["Bob"]
    assert loaded.host.name == "Bob" and loaded.host.deadline
    assert browser.get("/settings").status_code == 303
    with pytest.raises(Unauthorised):
        caller_with(token)


def test_the_record_of_a_game_still_verifies(world):
    game_id, seats = world.game("Alice", "Bob")
    world.play(game_id, seats["red"], "roll")
    for user_id in seats.values():
        world.play(game_id, user_id, "leave")
    moves = record_of(world.load(game_id)).moves
    delete_account(seats["red"], world.address(seats["red"]))
    record = record_of(world.load(game_id))
    rules.verify(record)
    assert record.moves == moves != [] and record.names["red"] == "Former player"


def test_a_lobby_stops_waiting_for_a_deleted_guest(world):
    game = create_game(world.user("Alice"), NewGame("classic", ["bob@example.org"], ["random", "random"])).game
    delete_account(world.user("Bob"), "bob@example.org")
    assert world.load(game.id).game.status == "playing"


def test_it_takes_the_address_typed_again_and_another_administrator(world):
    root = world.user("Root", admin=True)
    with pytest.raises(Invalid):
        delete_account(root, "yes")
    with pytest.raises(Conflict, match="only administrator"):
        delete_account(root, "root@example.org")
    world.user("Heir", admin=True)
    delete_account(root, "root@example.org")
    assert world.user("Root") != root


def test_an_export_holds_ones_own_data_and_no_secret_or_other_address(world):
    game_id, seats = world.rolled_game("Alice", "Bob")
    token, game = world.token(seats["blue"]), world.load(game_id).game
    text = "".join(export_text(seats["blue"]))
    assert world.address(seats["blue"]) in text and "rolled" in text
    assert not any(hidden in text for hidden in (game.secret, token, world.address(seats["red"]), "knight"))
