from datetime import timedelta

import pytest
from sqlalchemy import delete, update
from sqlalchemy.exc import IntegrityError

from service.base.database import db
from service.games.lobby.creation import NewGame, create_game
from service.moderation import clocks, inspection, rewind, sanctions, seats, verdicts
from service.moderation.models import AuditEntry
from tests.service.moderation.club import Club, audit_log, refused

ACTS = {
    clocks.pause_game: (),
    clocks.add_time: ("red", 3600),
    clocks.force_timeout: ("red",),
    clocks.resend_prompt: ("red",),
    seats.hand_seat_to_bot: ("red",),
    seats.invite_substitute: ("red", "sub@example.org"),
    rewind.rewind_game: (4,),
    rewind.end_game: (),
    rewind.cancel_game: (),
}


@pytest.fixture
def club(world):
    club = Club(world)
    world.load_dice(club.game, 2)
    club.play("red", "roll")
    return club


@pytest.mark.parametrize("act", ACTS, ids=lambda act: act.__name__)
def test_an_act_needs_the_role_and_a_reason_and_is_logged_and_told(club, act):
    args = (club.game, *ACTS[act])
    refused("not_a_moderator", act, club.blue, *args, "I want to.")
    refused("bad_reason", act, club.moderator, *args, " \n")
    assert not audit_log()
    act(club.moderator, *args, "The kettle\nboiled.")
    [entry] = audit_log()
    assert (entry.actor_id, entry.act, entry.game_id) == (club.moderator, act.__name__, club.game)
    assert entry.reason == "The kettle boiled." and entry.before != entry.after
    assert "The kettle boiled." in club.log()
    assert all("The kettle boiled." in club.mail(user_id) for user_id in club.seats.values())


def test_a_moderator_who_plays_has_only_a_hosts_powers(club):
    me, game = club.appoint(club.blue), club.game
    for act in ACTS.keys() - {clocks.add_time, clocks.resend_prompt}:
        refused("own_game", act, me, game, *ACTS[act], "Because.")
    refused("own_game", inspection.look_at_hands, me, game, "Because.")
    refused("own_game", clocks.forgive_timeout, me, game, "blue", "Because.")
    refused("own_game", rewind.preview_rewind, me, game, 4)
    refused("own_game", verdicts.hide_message, me, game, club.say("red", "hello"), "Because.")
    refused("own_game", sanctions.ban, me, club.red, "Because.")
    refused("own_game", sanctions.suspend, me, club.red, 60, "Because.")
    refused("too_much_time", clocks.add_time, me, game, "red", 15 * 86400, "Because.")
    clocks.add_time(me, game, "red", 86400, "A holiday.")
    assert "A moderator who plays here" in club.log()


def test_a_moderator_whom_a_substitute_replaced_still_sees_no_hands(club, world):
    me = club.appoint(club.blue)
    seats.invite_substitute(club.moderator, club.game, "blue", "sub@example.org", "Busy.")
    world.play(club.game, world.user("Sub"), "join")
    assert club.player("blue").name == "Sub"
    refused("own_game", inspection.look_at_hands, me, club.game, "Curious.")


def test_whoever_has_looked_at_the_hands_is_logged_and_never_takes_a_seat(club, world):
    assert inspection.look_at_hands(club.moderator, club.game, "A bug.")["seats"]["blue"]["hand"]["ore"] == 2
    assert [(entry.act, entry.reason) for entry in audit_log()] == [("look_at_hands", "A bug.")]
    seats.invite_substitute(club.admin, club.game, "blue", "mo@example.org", "Gone.")
    assert world.play(club.game, club.moderator, "join").refusal.code == "hands_seen"


def test_a_pause_holds_the_clock_and_only_a_moderator_ends_it(club, world):
    deadline = club.player("red").deadline
    clocks.pause_game(club.moderator, club.game, "A quarrel.")
    world.wait(days=5)
    assert club.play("red", "unpause").refusal.code == "cannot_resume"
    clocks.resume_game(club.moderator, club.game, "Settled.")
    assert club.player("red").deadline == deadline + timedelta(days=5)


def test_time_is_added_once_to_every_game_however_many_calls_it_takes(club, world):
    games = [club.game, *(world.game(f"A{n}", f"B{n}")[0] for n in range(2))]
    before = [world.load(game).player_at("red").deadline for game in games]
    first = clocks.add_time_everywhere(club.moderator, 3600, "An outage.", budget=0)
    assert first.games == 1
    assert clocks.add_time_everywhere(club.moderator, 3600, "An outage.", first.next) == clocks.TimeAdded(2, None)
    after = [world.load(game).player_at("red").deadline for game in games]
    assert after == [deadline + timedelta(hours=1) for deadline in before]


def test_forgiving_gives_back_the_reserve_and_the_seat_that_silence_lost(world):
    club = Club(world, "Alice", "Bob", reserve_seconds=3600)
    while club.player("red").is_person:
        world.wait(days=3)
    clocks.forgive_timeout(club.moderator, club.game, "red", "In hospital.")
    red = club.player("red")
    assert (red.is_person, red.strikes, red.timeouts, red.clock.reserve) == (True, 0, 2, 3600)


def test_only_a_moderator_gives_back_a_seat_that_a_moderator_took(club):
    seats.hand_seat_to_bot(club.moderator, club.game, "blue", "Vanished.")
    assert club.play("blue", "back").refusal.code == "seat_left"
    seats.give_seat_back(club.moderator, club.game, "blue", "Found.")
    assert club.player("blue").is_person


def test_a_lobby_is_sent_its_invitations_again_and_called_off(club, world):
    game = create_game(club.red, NewGame("classic", ["guest@example.org"], ["random"])).game.id
    world.new_mail("guest@example.org")
    clocks.resend_prompt(club.moderator, game, None, "It never came.")
    assert [mail.kind for mail in world.new_mail("guest@example.org")] == ["invite"]
    rewind.cancel_game(club.moderator, game, "It is spam.")
    assert "It is spam." in club.mail("guest@example.org")


@pytest.mark.parametrize("change", [update(AuditEntry).values(reason="None."), delete(AuditEntry)])
def test_the_database_lets_no_one_change_the_audit_log(club, change):
    clocks.pause_game(club.moderator, club.game, "A quarrel.")
    with pytest.raises(IntegrityError, match="only be added to"):
        db.session.execute(change)
    assert [entry.reason for entry in audit_log()] == ["A quarrel."]
