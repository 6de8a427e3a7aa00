from datetime import timedelta

import pytest

import rules
from service.games.access import member_of
from service.games.history.records import record_of
from service.games.lobby.creation import NewGame, create_game
from service.games.models import Status

ALICE, BOB, EVE = "alice@example.org", "bob@example.org", "eve@example.org"


@pytest.fixture
def game(world):
    """Alice hosts Bob and Carol."""
    return world.game("Alice", "Bob", "Carol", pace="brisk")[0]


def player(world, game, name):
    return next(each for each in world.load(game).game.players if each.name == name)


def go_round(world, game, *, silent, until):
    """Everyone else ends their turns at once, and the silent one's time runs out."""
    while not until():
        loaded = world.load(game)
        awaited = loaded.player_at(rules.waiting(loaded.state)[0].seat)
        view = loaded.view(awaited)
        if awaited.name == silent:
            world.wait(days=2)
        else:
            world.play(game, awaited.user_id, rules.BOTS["strong"]().least_harm(view).command)
            world.work()


def test_after_three_time_outs_a_bot_keeps_the_seat_until_its_player_writes(world, game):
    go_round(world, game, silent="Bob", until=lambda: player(world, game, "Bob").bot)
    assert player(world, game, "Bob").timeouts == 3
    note = next(mail for mail in world.new_mail(BOB) if "keeps your seat warm" in mail.subject)
    world.reply(note, "Sorry, I was ill!")
    assert player(world, game, "Bob").is_person


def test_a_time_out_after_a_move_in_that_turn_does_not_count(world):
    game, _ = world.rolled_game()
    world.wait(days=2)
    red = world.load(game).player_at("red")
    assert (red.timeouts, red.strikes) == (1, 0)


def test_whoever_left_by_choice_must_ask_to_come_back(world, game):
    bob = world.user("Bob")
    world.play(game, bob, "leave")
    world.play(game, bob, "say good luck")
    assert player(world, game, "Bob").bot
    world.play(game, bob, "back")
    assert player(world, game, "Bob").is_person


def test_a_substitute_gets_a_recap_and_the_old_keys_stop_working(world, game):
    alice, bob, seat = world.user("Alice"), world.user("Bob"), player(world, game, "Bob").seat
    old_mail = world.new_mail(BOB)[-1]
    assert world.play(game, alice, f"substitute {EVE} for Bob").refusal.code == "seat_is_held"
    world.play(game, bob, "leave")
    assert world.play(game, world.user("Carol"), f"substitute {EVE} for {seat}").refusal.code == "not_the_host"
    world.reply(world.new_mail(ALICE)[-1], f"Substitute <Eve@example.org> for {seat}.")
    (invitation,) = world.new_mail(EVE)
    assert "You hold" not in invitation.text

    (recap,) = world.reply(invitation, "join")
    assert "You hold" in recap.text and "What happened" in recap.text and f"You now play {seat}" in recap.text
    assert world.load(game).player_at(seat).user.email == EVE
    assert not member_of(world.load(game).game, bob)
    assert not any("You hold" in mail.text for mail in world.reply(old_mail, "back")[-1:])
    assert world.load(game).player_at(seat).name == "Eve"
    for name in ("Alice", "Carol"):
        world.play(game, world.user(name), "resign")
    assert rules.verify(record_of(world.load(game))) == []


def test_an_invitation_to_substitute_lapses_when_the_player_returns(world, game):
    world.play(game, world.user("Bob"), "leave")
    world.play(game, world.user("Alice"), f"substitute {EVE} for Bob")
    (invitation,) = world.new_mail(EVE)
    world.play(game, world.user("Bob"), "back")
    assert world.reply(invitation, "join")[-1].kind == "refusal"
    assert world.load(game).player_for(world.user("Eve")).seat is None
    assert player(world, game, "Bob").seat


def test_the_host_adds_time_within_a_cap_and_the_table_sees_it(world):
    game, seats = world.rolled_game()
    alice, before = world.user("Alice"), world.load(game).player_at("red").clock.deadline
    world.play(game, alice, "add 2 days to red")
    assert world.load(game).player_at("red").clock.deadline == before + timedelta(days=2)
    assert world.play(game, alice, "add 13 days").refusal.code == "too_much_time"
    world.play(game, seats["red"], "end")
    assert "2 days more" in world.new_mail(seats["blue"])[-1].text


def test_the_host_corrects_an_address_nudges_and_starts_with_bots(world):
    alice = world.user("Alice")
    game = create_game(alice, NewGame("classic", ["bob@exmaple.org", "carol@example.org"])).game.id
    world.wait(days=3)
    (reminder,) = world.new_mail(ALICE)
    world.reply(reminder, f"readdress bob@exmaple.org to {BOB}")
    (invitation,) = world.new_mail(BOB)
    world.reply(reminder, "nudge")
    assert [mail.kind for mail in world.new_mail("carol@example.org")] == ["invite", "invite"]
    world.reply(invitation, "join")
    world.reply(reminder, "start with bots")
    loaded = world.load(game)
    assert loaded.game.status == Status.PLAYING
    assert sorted(bool(each.bot) for each in loaded.players) == [False, False, True]


def test_a_lobby_is_called_off_by_its_host_or_by_time(world):
    alice = world.user("Alice")
    first, second = (create_game(alice, NewGame("classic", [BOB])).game.id for _ in range(2))
    world.play(first, alice, "cancel game")
    assert [world.load(game).game.status for game in (first, second)] == [Status.ABANDONED, Status.LOBBY]
    world.wait(days=30)
    assert world.load(second).game.status == Status.ABANDONED
