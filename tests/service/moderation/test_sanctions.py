from zoneinfo import ZoneInfo

import pytest

from service.accounts.api_tokens import caller_with
from service.accounts.bot_accounts import make_bot
from service.accounts.models import User
from service.accounts.restrictions import may_sit_with
from service.accounts.sign_ins import printed_link, use_link
from service.base.database import db
from service.games.lobby.creation import NewGame, create_game
from service.moderation import clocks, inspection, people, sanctions
from service.profile.deletion import delete_account
from tests.service.moderation.club import Club, audit_log, refused


@pytest.fixture
def club(world):
    return Club(world)


def test_a_ban_ends_every_way_in_and_the_game_goes_on(club, world):
    browser, token, prompt = world.browser(club.red), world.token(club.red), world.new_mail(club.red)[-1]
    assert browser.get("/settings/blocked").status_code == 200
    ban = sanctions.ban(club.moderator, club.red, "Abuse.").id
    assert browser.get("/settings/blocked").status_code == 303
    refused("bad_token", caller_with, token)
    refused("banned", use_link, printed_link(club.red).rpartition("/")[2])
    refused("banned", club.play, "red", "roll")
    refused("cannot_invite", create_game, club.blue, NewGame("classic", [prompt.to], ["random"]))
    assert not may_sit_with(club.red, [])
    assert "Abuse." in club.mail(club.red) and "Abuse." not in club.log()
    assert "banned" in world.reply(prompt, "say hello")[0].text and "hello" not in club.log()
    assert club.loaded.game.status == "playing" and club.player("red").bot

    sanctions.lift_sanction(club.moderator, ban, "An apology.")
    assert club.player("red").is_person and club.play("red", "say sorry").refusal is None
    refused("bad_token", caller_with, token)
    assert "revoked" in world.reply(prompt, "say hello")[-1].text


def test_a_ban_closes_no_game_or_lobby_of_other_people(world):
    club = Club(world, "Alice", "Bob")
    club.play("blue", "leave")
    lobby = create_game(club.red, NewGame("classic", ["guest@example.org"], ["random"])).game.id
    sanctions.ban(club.moderator, club.red, "Abuse.")
    assert club.play("blue", "back; unpause").refusal is None
    world.play(lobby, world.user("Guest"), "join")
    assert club.loaded.game.status == world.load(lobby).game.status == "playing"
    assert not club.player("red").is_person


def test_a_lifted_ban_brings_a_fresh_prompt_where_the_game_waited_all_along(world):
    club = Club(world, "Alice", "Bob")
    club.play("blue", "leave")
    ban = sanctions.ban(club.moderator, club.red, "Abuse.").id
    clocks.resume_game(club.moderator, club.game, "Play on.")
    world.new_mail(club.red)

    sanctions.lift_sanction(club.moderator, ban, "A mistake.")

    (prompt,) = [mail for mail in world.new_mail(club.red) if mail.kind == "turn"]
    world.reply(prompt, "roll")
    assert club.loaded.state.this_turn.dice


def test_a_suspension_ends_by_itself(club, world):
    browser, token, prompt = world.browser(club.blue), world.token(club.blue), world.new_mail(club.blue)[-1]
    sanctions.suspend(club.moderator, club.blue, 3600, "Cool off.")
    refused("suspended", caller_with, token)
    assert browser.get("/settings/blocked").status_code == 303
    assert "suspended" in world.reply(prompt, "back")[-1].text and club.player("blue").bot
    assert "suspended" in world.write(prompt.to, "games")[-1].text
    world.wait(hours=1)
    world.reply(prompt, "back")
    assert club.player("blue").is_person and caller_with(token).user_id == club.blue


def test_a_muted_player_plays_on_in_silence_until_the_last_mute_is_lifted(club):
    mutes = [sanctions.mute(club.moderator, club.red, seconds, "Insults.").id for seconds in (None, 60)]
    assert club.play("red", "roll").refusal is None
    refused("muted", create_game, club.red, NewGame("classic", bots=["random"] * 2, title="Fools"))
    for mute in mutes:
        assert [club.play("red", each).refusal.code for each in ("say fool", "name Fool")] == ["muted"] * 2
        sanctions.lift_sanction(club.moderator, mute, "Enough.")
    assert club.play("red", "say sorry").refusal is None
    refused("sanction_over", sanctions.lift_sanction, club.moderator, mutes[0], "Again.")


def test_no_one_sanctions_upwards_or_frees_themselves(club):
    refused("not_an_administrator", sanctions.warn, club.moderator, club.admin, "Because.")
    mute = sanctions.mute(club.admin, club.moderator, None, "Because.").id
    refused("not_yourself", sanctions.lift_sanction, club.moderator, mute, "Because.")
    sanctions.suspend(club.admin, club.moderator, 60, "Because.")
    refused("suspended", sanctions.warn, club.moderator, club.red, "Because.")


def test_administrators_change_roles_and_the_last_one_stays(club):
    refused("not_an_administrator", people.set_role, club.moderator, club.moderator, "admin", "Because.")
    refused("last_admin", people.set_role, club.admin, club.admin, "player", "Tired.")
    people.set_role(club.admin, club.moderator, "admin", "My heir.")
    people.set_role(club.admin, club.admin, "player", "Tired.")
    assert (audit_log()[-1].before, audit_log()[-1].after) == ({"role": "admin"}, {"role": "player"})


def test_the_audit_log_outlives_an_account(club, world):
    people.add_note(club.moderator, club.red, "Often late.")
    sanctions.warn(club.moderator, club.red, "Slow.")
    delete_account(club.red, world.address(club.red))
    assert [entry.act for entry in audit_log()] == ["add_note", "warning"]


def test_a_persons_bot_accounts_count_as_that_person(club, world):
    bots = {owner: make_bot(owner, "Robby").id for owner in (club.moderator, club.red)}
    token = world.token(bots[club.red])
    game = create_game(bots[club.moderator], NewGame("classic", bots=["random"] * 2)).game.id
    refused("own_game", inspection.look_at_hands, club.moderator, game, "Curious.")
    sanctions.suspend(club.moderator, club.red, 60, "Spam.")
    refused("suspended", caller_with, token)


def test_a_sanctions_end_is_mailed_in_the_readers_time_zone(club, world):
    db.session.get_one(User, club.red).timezone = "Asia/Tokyo"
    db.session.commit()
    world.new_mail(club.red)

    until = sanctions.mute(club.moderator, club.red, 3600, "Spam.").until.astimezone(ZoneInfo("Asia/Tokyo"))

    assert f"muted you until {until:%a} {until.day} {until:%b, %H:%M} (Tokyo)." in club.mail(club.red)
