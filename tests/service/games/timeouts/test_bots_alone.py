import pytest

from service.accounts.models import User
from service.base.database import db
from service.games.listing import Urgency, seats_by_urgency
from service.games.models import Status

ALICE, EVE = "alice@example.org", "eve@example.org"


def alice_in(world, game):
    return world.load(game).player_for(world.user("Alice"))


def fall_silent(world, game):
    for _ in range(6):
        world.wait(days=2)


@pytest.fixture
def game(world):
    return world.game("Alice", scenario="classic", bots=["strong", "random"])[0]


@pytest.fixture
def notice(world, game):
    fall_silent(world, game)
    return world.new_mail(ALICE)[-1]


def test_after_three_time_outs_the_game_waits_and_says_so_once(world, game, notice):
    assert "Your game will wait for you" in notice.subject
    version = world.load(game).game.version
    world.wait(days=400)
    loaded, alice = world.load(game), alice_in(world, game)
    assert (loaded.game.status, loaded.game.version, loaded.game.due_at) == (Status.PLAYING, version, None)
    assert (alice.is_person, alice.timeouts, alice.deadline) == (True, 3, None)
    assert world.new_mail(ALICE) == []
    assert [urgency for _, urgency in seats_by_urgency(alice.user_id).items] == [Urgency.YOUR_MOVE]
    assert "The bots wait for you" in world.browser(alice.user_id).get("/").text
    assert "the bots wait for you" in world.write(ALICE, "games")[0].text


@pytest.mark.parametrize("typed", ["back", "a", "Sorry, I was ill!"])
def test_any_reply_brings_the_board_and_starts_the_clock(world, game, notice, typed):
    world.wait(days=30)
    (mail,) = world.reply(notice, typed)
    assert "Reply " in mail.text and "The board in words" in mail.text
    assert alice_in(world, game).deadline > world.now


def test_a_move_is_taken_at_once(world, game, notice):
    loaded, alice = world.load(game), alice_in(world, game)
    assert world.play(game, alice.user_id, loaded.view(alice).legal[0].command).refusal is None
    world.work()
    assert alice_in(world, game).strikes == 0 and alice_in(world, game).deadline > world.now


def test_the_clock_runs_again_once_another_person_joins(world, game):
    bot = next(player for player in world.load(game).players if player.bot)
    world.play(game, world.user("Alice"), f"substitute {EVE} for {bot.seat}")
    fall_silent(world, game)
    world.reply(world.new_mail(EVE)[0], "join")
    world.wait(days=2)
    assert alice_in(world, game).bot


def test_a_game_does_not_wait_for_someone_who_is_banned(world, game):
    db.session.get_one(User, world.user("Alice")).banned_at = world.now
    db.session.commit()
    fall_silent(world, game)
    assert world.load(game).game.status == Status.ABANDONED
