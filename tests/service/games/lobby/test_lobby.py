import hashlib
from dataclasses import replace

import pytest

import rules
from service.base.errors import Conflict, Invalid
from service.games.history.records import record_of
from service.games.lobby.creation import NewGame, create_game
from service.games.models import Channel, Status
from service.games.play.submit import Submission, submit

BOB, CAROL = "bob@example.org", "carol@example.org"


@pytest.mark.parametrize(
    ("wanted", "code"),
    [
        (NewGame("new-shore", [BOB]), "unknown_scenario"),
        (NewGame("classic"), "wrong_seat_count"),
        (NewGame("classic", [BOB], bots=["random"] * 3), "wrong_seat_count"),
        (NewGame("classic", [BOB, "BOB@example.org"]), "invited_twice"),
        (NewGame("classic", ["alice@example.org"]), "invited_twice"),
        (NewGame("classic", ["bob"]), "bad_address"),
        (NewGame("classic", ["bob@example.org\nBcc: eve@example.org"]), "bad_address"),
        (NewGame("classic", bots=["clever"]), "unknown_bot"),
        (NewGame("classic", [BOB], turn_seconds=10), "bad_turn_limit"),
        (NewGame("classic", [BOB], options={"colour": "red"}), "bad_scenario"),
    ],
)
def test_a_game_that_cannot_be_played_is_not_made(world, wanted, code):
    with pytest.raises(Invalid) as failure:
        create_game(world.user("Alice"), wanted)
    assert failure.value.code == code
    assert world.new_mail(BOB) == []


def test_the_game_starts_when_the_last_player_joins(world):
    game = create_game(world.user("Alice"), NewGame("classic", [BOB, CAROL])).game.id
    world.play(game, world.user("Bob"), "join")
    assert world.play(game, world.user("Bob"), "roll").refusal.code == "not_started"
    assert world.load(game).game.status == Status.LOBBY
    world.play(game, world.user("Carol"), "yes")
    assert sorted(world.load(game).names) == ["blue", "red", "white"]


def test_the_others_play_on_when_one_declines(world):
    game = create_game(world.user("Alice"), NewGame("classic", [BOB, CAROL])).game.id
    world.play(game, world.user("Bob"), "no")
    assert "Bob declined" in world.new_mail("alice@example.org")[0].text
    world.play(game, world.user("Carol"), "join")
    assert sorted(world.load(game).names.values()) == ["Alice", "Carol"]
    assert submit(game, world.user("Bob"), Submission("join", Channel.MAIL)).result.refusal.code == "lobby_closed"


def test_a_game_is_called_off_when_too_few_are_left(world):
    game = create_game(world.user("Alice"), NewGame("classic", [BOB])).game.id
    world.play(game, world.user("Bob"), "no")
    assert world.load(game).game.status == Status.ABANDONED
    assert "called off" in world.new_mail("alice@example.org")[-1].text


def test_chance_comes_from_the_committed_secret_and_every_contribution(world):
    game = create_game(world.user("Alice"), NewGame("classic", [BOB], entropy="alice's value")).game.id
    (invitation,) = world.new_mail(BOB)
    reply = invitation.answer("join")
    world.deliver(reply)
    for address in ("alice@example.org", BOB):
        first_mail = world.new_mail(address)[0]
        assert "alice's value" in first_mail.text and reply["Message-ID"] in first_mail.text
        assert world.load(game).game.secret not in first_mail.text
    with pytest.raises(Conflict):
        record_of(world.load(game))

    for _ in range(8):
        world.wait(days=2)
    world.play(game, world.user("Bob"), "resign")
    record = rules.read_record(record_of(world.load(game)).to_json())
    assert hashlib.sha256(record.secret).hexdigest() in invitation.text
    assert sorted(record.contributions.values()) == sorted(["alice's value", reply["Message-ID"]])
    assert rules.verify(record) == []
    assert list(rules.replay(record))[-1].state == world.load(game).state
    assert rules.verify(replace(record, contributions={**record.contributions, "red": "another"}))
