from service.base.queues import Doubt
from service.games.lobby.creation import NewGame, create_game
from service.games.play.bot_moves import choose_bot_moves
from service.games.timeouts.sweep import GAMES, attend, sweep_games


def game_that_waits_for_a_bot(world):
    """Alice has placed if she had to, and no worker has run."""
    alice = world.user("Alice")
    game = create_game(alice, NewGame("classic", [], bots=["strong", "strong"])).game.id
    while legal := (loaded := world.load(game)).view(loaded.player_for(alice)).legal:
        world.play(game, alice, legal[0].command)
    return game, alice


def test_choosing_changes_nothing_and_the_chosen_moves_are_then_played(world):
    game, _ = game_that_waits_for_a_bot(world)
    head = world.load(game).game.head
    chosen = choose_bot_moves(world.load(game))
    assert len(chosen.moves) >= 2 and world.load(game).game.head == head
    attend(game, chosen)
    seat, settling = chosen.moves[0]
    assert settling.places[0] in world.load(game).state.settlements[seat]


def test_moves_that_were_chosen_for_an_earlier_position_are_not_played(world):
    game, _ = game_that_waits_for_a_bot(world)
    chosen = choose_bot_moves(world.load(game))
    attend(game, chosen._replace(moves=chosen.moves[:1]))
    head = world.load(game).game.head
    attend(game, chosen)
    assert world.load(game).game.head == head
    assert sweep_games() == 1  # at once, with no pause
    assert world.load(game).game.head > head


def test_talk_while_the_bots_think_wastes_none_of_their_moves(world):
    game, alice = game_that_waits_for_a_bot(world)
    chosen = choose_bot_moves(world.load(game))
    world.play(game, alice, "say Take your time.")
    attend(game, chosen)
    assert world.load(game).game.head > chosen.head


def test_a_time_out_comes_before_bots_and_has_a_thread_kept_for_it(world):
    timed, _ = world.rolled_game()
    world.work()
    bots, _ = game_that_waits_for_a_bot(world)
    world.now = world.load(timed).player_at("red").clock.deadline
    assert [(item.key, item.doubt) for item in GAMES.due()] == [(timed, Doubt.NONE), (bots, Doubt.UNTRIED)]
