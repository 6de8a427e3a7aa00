import pytest

from service.games.lobby.creation import NewGame, create_game
from service.moderation.seats import invite_substitute
from service.profile.preferences import rename
from tests.world import COVE


@pytest.mark.parametrize("typed", ["Bob", " bob", "ＢOB"])
def test_no_one_takes_the_name_of_someone_at_their_table(world, typed):
    game_id, _ = world.game("Alice", "Bob")
    alice = world.user("Alice")
    rename(alice, typed)
    assert set(world.load(game_id).names.values()) == {f"{typed.strip()} 2", "Bob"}


def test_namesakes_who_meet_at_a_table_are_numbered_and_stay_so(world):
    bob, other, third = map(world.user, ("Bob", "Other", "Third"))
    rename(other, "Bob")
    rename(third, "Bob")
    wanted = NewGame("cove", ["other@example.org"], ["random"], source=COVE)
    game_id = create_game(bob, wanted).game.id
    world.play(game_id, other, "join")
    bots_seat = next(player.seat for player in world.load(game_id).players if player.bot)
    invite_substitute(world.user("Ada", admin=True), game_id, bots_seat, "third@example.org", "A friend.")
    world.play(game_id, third, "join")
    for user_id in (bob, other):
        rename(user_id, "Bob")
    loaded = world.load(game_id)
    assert [loaded.player_for(each).name for each in (bob, other, third)] == ["Bob", "Bob 2", "Bob 3"]


def test_two_players_can_swap_names(world):
    game_id, _ = world.game("Alice", "Bob")
    alice, bob = (world.load(game_id).game.players[at].user_id for at in (0, 1))
    assert "get a number" in str(world.play(game_id, alice, "name Bob").applied[0].note)
    assert [player.name for player in world.load(game_id).game.players] == ["Bob 2", "Bob"]
    rename(bob, "Alice")
    assert [player.name for player in world.load(game_id).game.players] == ["Bob", "Alice"]
