import pytest
from sqlalchemy import select

from service.accounts.time_zones import zone_named
from service.accounts.users import user_at
from service.base.database import db
from service.delivery.suppressions import suppression_of
from service.games.lobby.creation import NewGame, create_game
from service.games.models import Game

SIGNATURE = """Name: Robert Smith
Name | Robert Smith
Name your price!
Name of the sender
Stop by any time
Games Workshop
Games are fun
Address: 1 High Street
Address
Time zone: Tokyo
Timezone differences make this slow
Resume available on request
Resume
Unsubscribe
James
Rematch next week, maybe?"""


def test_signatures_and_prose_run_nothing(world, turn):
    before = user_at(turn.to).name
    assert [mail.kind for mail in world.reply(turn, f"end\n{SIGNATURE}")] == ["receipt"]  # it tells of the talk
    assert world.load(world.game_id).state.active == "blue"
    assert (user_at(turn.to).name, user_at(turn.to).timezone, suppression_of(turn.to)) == (before, None, None)


def test_a_new_name_shows_at_the_table(world, turn):
    world.reply(turn, "Name Zoë Kay.\nend")
    assert "Zoë Kay" in world.new_mail(world.seats["blue"])[-1].text


def test_account_commands_work_over_rest_and_fall_with_their_submission(world, turn):
    red = world.seats["red"]
    assert world.play(world.game_id, red, "timezone Tokyo\nstop\ncity B2.4").refusal
    assert not world.play(world.game_id, red, "timezone Tokyo\nstop", preview=True).refusal
    assert user_at(turn.to).timezone is None and not suppression_of(turn.to)
    assert not world.play(world.game_id, red, "timezone Tokyo\nroad B2.7\nstop\nend").refusal
    assert user_at(turn.to).timezone == "Asia/Tokyo" and suppression_of(turn.to)
    assert world.load(world.game_id).state.active == "blue"


def test_resend_gives_one_mail_each_time(world, turn):
    for _ in range(2):
        assert [mail.ready_made for mail in world.reply(turn, "resend")] == [turn.ready_made]


def test_stop_declines_the_invitation_and_no_later_one_is_sent(world):
    wanted = NewGame("classic", ["bob@example.org"], bots=["random", "random"])
    game_id = create_game(world.user("Ann"), wanted).game.id
    (receipt,) = world.reply(world.new_mail("bob@example.org")[0], "STOP")
    assert "no more mail" in receipt.text and world.load(game_id).game.status == "playing"
    create_game(world.user("Cleo"), wanted)
    assert world.new_mail("bob@example.org") == []
    world.reply(receipt, "resume")
    assert not suppression_of("bob@example.org")


def test_account_commands_work_in_the_lobby(world):
    game_id = create_game(world.user("Ann"), NewGame("classic", ["bob@example.org"])).game.id
    (invitation,) = world.new_mail("bob@example.org")
    assert "you are invited" in world.reply(invitation, "games")[0].text
    assert "join" in world.reply(invitation, "resend")[0].ready_made
    world.reply(invitation, "name Bobby\ntimezone UTC+2\njoin")
    assert sorted(world.load(game_id).names.values()) == ["Ann", "Bobby"]
    assert "(UTC+2)" in world.new_mail("ann@example.org")[-1].text + world.reply(invitation, "board")[0].text


def test_there_is_one_rematch_however_many_ask(world, turn):
    assert "not over" in world.reply(turn, "rematch")[0].text
    for seat in ("red", "blue"):
        world.play(world.game_id, world.seats[seat], "resign")
    results = [world.new_mail(user_id)[-1] for user_id in world.seats.values()]
    for result in results:
        world.reply(result, "Rematch!")
    (rematch,) = db.session.scalars(select(Game).where(Game.id != world.game_id))
    assert rematch.status == "playing" and {each.user_id for each in rematch.players} == set(world.seats.values())


@pytest.mark.parametrize(
    ("words", "at_once"),
    [("{}, any ore?", True), ("well done @{}!", True), ("Blue: ore?", True), ("{} is winning", False), ("Hi", False)],
)
def test_a_word_to_someone_reaches_them_at_once(world, turn, words, at_once):
    words = words.format(world.load(world.game_id).names["blue"].lower())
    world.reply(turn, f"say {words}")
    assert [words in mail.text for mail in world.new_mail(world.seats["blue"])] == [True] * at_once
    assert world.new_mail(world.seats["white"]) == []


def test_words_reach_someone_four_times_an_hour_and_the_rest_later(world, turn):
    mails = []
    for number in range(6):
        world.play(world.game_id, world.seats["red"], f"say blue, word {number}")
        mails += world.new_mail(world.seats["blue"])
    assert len(mails) == 4
    world.wait(hours=1)
    assert "word 5" in world.new_mail(world.seats["blue"])[0].text


@pytest.mark.parametrize(
    ("offset", "zone"), [("+0200", "Etc/GMT-2"), ("+0530", "Asia/Kolkata"), ("-0330", "America/St_Johns")]
)
def test_the_first_reply_gives_a_guess_at_the_time_zone(world, turn, offset, zone):
    for each in (offset, "-0800"):
        reply = turn.answer("board")
        reply["Date"] = f"Tue, 5 Jan 2027 12:00:00 {each}"
        world.deliver(reply)
    assert (user_at(turn.to).timezone, user_at(turn.to).timezone_is_guessed) == (zone, True)
    world.reply(turn, "Time zone: Prague")
    assert (user_at(turn.to).timezone, user_at(turn.to).timezone_is_guessed) == ("Europe/Prague", False)


def test_time_zones_are_read_as_people_write_them(world):
    zones = {
        "europe/prague.": "Europe/Prague",
        "São Paulo": "America/Sao_Paulo",
        "London, UK": "Europe/London",
        "Pacific time": "America/Los_Angeles",
        "GMT -5": "Etc/GMT+5",
        "utc+05:45": "Asia/Kathmandu",
        "+5.5": "Asia/Kolkata",
        "UTC": "UTC",
        "UTC+25": None,
        "Atlantis": None,
    }
    assert {typed: zone_named(typed) for typed in zones} == zones


def test_a_zone_is_known_by_its_city_in_every_language():
    zones = {"Praha": "Europe/Prague", "Prag": "Europe/Prague", "Vídeň": "Europe/Vienna", "München": "Europe/Berlin"}
    assert {typed: zone_named(typed) for typed in zones} == zones
