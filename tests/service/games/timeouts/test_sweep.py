from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import text

from rules import Cards
from service.base.database import db
from service.games.lobby.creation import NewGame, create_game
from service.games.models import Status
from service.games.orders.forms import END_WHEN_ANSWERED
from service.games.timeouts.sweep import sweep_games
from service.mail.incoming.receive import store_mail
from service.opponents.backlogs import backlogs
from tests.world import START


def test_a_reminder_comes_once_before_the_deadline(world):
    _, seats = world.rolled_game()
    world.new_mail(seats["red"])
    world.wait(hours=35)
    assert world.new_mail(seats["red"]) == []
    world.wait(hours=2)
    (reminder,) = world.new_mail(seats["red"])
    assert reminder.kind == "reminder" and "end" in reminder.ready_made
    world.wait(hours=2)
    assert world.new_mail(seats["red"]) == []


def test_at_the_deadline_the_turn_ends_with_nothing_spent_and_everyone_is_told(world):
    game, seats = world.rolled_game()
    hand = world.load(game).state.hands["red"]
    world.wait(days=2, seconds=-1)
    assert world.load(game).state.active == "red"
    world.wait(seconds=1)
    state = world.load(game).state
    assert (state.active, state.hands["red"]) == ("blue", hand)
    for user in seats.values():
        assert "ran out of time" in world.new_mail(user)[-1].text


def test_no_move_renews_a_deadline(world):
    game, seats = world.rolled_game()
    world.wait(days=1)
    world.play(game, seats["red"], "road B2.7")
    world.play(game, seats["red"], "undo")
    assert world.load(game).player_at("red").clock.deadline == START + timedelta(days=2)


def test_the_rollers_clock_holds_while_others_discard(world):
    game, seats = world.game("Alice", "Bob")
    world.give(game, blue=Cards(ore=8))
    world.load_dice(game, 7)
    world.wait(hours=10)
    world.play(game, seats["red"], "roll")
    world.wait(days=2)
    loaded = world.load(game)
    assert loaded.state.hands["blue"] == Cards(ore=4)
    assert loaded.player_at("red").clock.deadline == world.now + timedelta(hours=38)


def test_a_time_out_that_a_discard_interrupts_counts_once(world):
    game, seats = world.game("Alice", "Bob")
    world.give(game, blue=Cards(ore=8))
    world.load_dice(game, 7, 2)
    world.wait(days=2)
    world.play(game, seats["blue"], "discard 4 ore")
    world.work()
    loaded = world.load(game)
    assert (loaded.state.active, loaded.player_at("red").timeouts) == ("blue", 1)


def test_no_time_out_fires_while_a_reply_waits_to_be_read(world):
    game, seats = world.rolled_game()
    prompt = world.new_mail(seats["red"])[-1]
    store_mail(prompt.answer("road B2.7; end").as_bytes(), prompt.to, prompt.reply_to, way_in="smtp")
    world.now += timedelta(days=3)
    sweep_games()
    world.work()
    loaded = world.load(game)
    assert "B2.7" in loaded.state.roads["red"] and loaded.player_at("red").timeouts == 0


def test_a_silent_player_cannot_stall_the_set_up(world):
    game, _ = world.game("Alice", scenario="new-shores", bots=["random"])
    for _ in range(3):
        world.wait(days=2)
    assert world.load(game).state.turn > 0


def test_a_game_that_cannot_be_opened_is_paused_and_holds_up_no_other(world):
    broken, _ = world.rolled_game()
    sound, _ = world.rolled_game()
    game = world.load(broken).game
    game.snapshot = b"not a snapshot"
    db.session.commit()
    world.now += timedelta(days=2)
    sweep_games()
    db.session.refresh(game)
    assert game.status == Status.PAUSED
    assert world.load(sound).state.active == "blue"


@pytest.mark.parametrize("commands", ["roll", "say Anyone there?"])
def test_a_submission_just_before_the_sweep_does_not_cost_a_lobby_its_one_reminder(world, commands):
    host = world.user("Alice")
    game = create_game(host, NewGame("classic", ["bob@example.org", "carol@example.org"])).game.id
    world.new_mail(host)
    world.now += timedelta(days=3)
    world.play(game, host, commands)
    world.wait(days=1)
    assert sum("Still waiting" in mail.subject for mail in world.new_mail(host)) == 1


def test_a_lobby_that_cannot_be_attended_to_holds_up_no_other_game(world):
    lobby = create_game(world.user("Alice"), NewGame("classic", ["dave@example.org"])).game.id
    sound, _ = world.rolled_game()
    game = world.load(lobby).game
    game.scenario_source, game.due_at = "not a scenario", world.now
    db.session.commit()
    world.now += timedelta(days=2)
    sweep_games()
    sweep_games()
    db.session.refresh(game)
    assert (game.status, game.setbacks, game.due_at) == (Status.LOBBY, 1, world.now + timedelta(seconds=5))
    assert world.load(sound).state.active == "blue"


@pytest.mark.parametrize("fault", ["in a lobby", "in loading", "in saving"])
def test_a_game_that_fails_its_fault_handler_too_is_named_and_holds_up_no_other(world, fault):
    lobby = NewGame("classic", ["dave@example.org"])
    broken = create_game(world.user("Alice"), lobby).game.id if fault == "in a lobby" else world.rolled_game()[0]
    sound, _ = world.rolled_game()
    world.work()
    game = world.load(broken).game
    game.due_at = world.now
    if fault == "in saving":
        game.last_seq -= 1  # its next log entry takes a number that is in use
    elif fault == "in loading":
        db.session.execute(text("UPDATE players SET clock = '7' WHERE game_id = :id"), {"id": broken})
    else:
        game.created_at = datetime.max.replace(tzinfo=UTC)  # its next alarm overflows
    db.session.commit()
    world.now += timedelta(days=2)
    assert (sweep_games(), sweep_games()) == (2, 0)
    assert world.load(sound).state.active == "blue"
    assert [item.name for each in backlogs() for item in each.stuck] == [f"game {broken}"]


def test_a_trade_window_that_closes_on_a_forgotten_robber_leaves_the_game_to_its_clock(world):
    game, seats = world.rolled_game()
    world.play(game, seats["red"], "offer 1 wood for 1 ore; play knight; end")
    assert world.load(game).player_at("red").book.one_of(END_WHEN_ANSWERED)
    world.now += timedelta(hours=30)
    sweep_games()
    assert world.load(game).game.due_at == START + timedelta(hours=36)
