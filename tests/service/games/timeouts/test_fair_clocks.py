from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from rules import Cards
from service.base.database import db
from service.games.history.log import events_after
from service.games.timeouts.sweep import run_sweep, sweep_games
from service.mail.incoming.receive import store_mail
from tests import mailkit
from tests.programs import free_port
from tests.world import START

DAY = timedelta(days=1)


def deadline(world, game, seat="red"):
    return world.load(game).player_at(seat).clock.deadline


def timeouts(world, game):
    return [
        logged.event.seat
        for logged in events_after(world.load(game), None, 0).items
        if logged.event.type == "timed_out"
    ]


def test_the_reserve_absorbs_a_late_day_and_is_then_used_up(world):
    game, seats = world.rolled_game("Alice", "Bob", reserve_seconds=86400)
    assert deadline(world, game) == START + 3 * DAY
    world.wait(hours=66)
    world.play(game, seats["red"], "end")
    world.play(game, seats["blue"], "end")
    assert timeouts(world, game) == []
    assert deadline(world, game) == world.now + timedelta(hours=48 + 6)


def test_weekends_do_not_count_where_the_game_says_so(world):
    world.wait(days=2)  # Thursday noon
    game, _ = world.rolled_game(weekend_pause=True)
    assert deadline(world, game) == world.now + 4 * DAY


def test_a_pause_needs_everyone_and_resuming_gives_back_exactly_the_time_that_was_left(world):
    game, seats = world.rolled_game("Alice", "Bob")
    world.wait(hours=5)
    world.new_mail(seats["blue"])
    world.play(game, seats["red"], "pause")
    assert deadline(world, game) == START + 2 * DAY
    (asked,) = world.new_mail(seats["blue"])
    world.reply(asked, asked.ready_made[-1])
    world.wait(days=30)
    assert world.play(game, seats["red"], "end").refusal.code == "game_paused"
    world.play(game, seats["blue"], "unpause")
    assert deadline(world, game) == world.now + timedelta(hours=43) and timeouts(world, game) == []
    assert world.new_mail(seats["red"])[-1].kind == "turn"


def test_days_away_stop_the_clock_out_of_an_allowance_and_back_returns_the_rest(world):
    game, seats = world.rolled_game()
    assert world.play(game, seats["red"], "away until 2027-01-25").refusal.code == "too_long_away"
    world.play(game, seats["red"], "away until 2027-01-15")
    assert deadline(world, game).isoformat() == "2027-01-17T00:00:00+00:00"
    assert "away until 2027-01-15" in world.new_mail(seats["blue"])[-1].text
    world.wait(days=4)
    world.play(game, seats["red"], "back")
    assert deadline(world, game) == world.now + 2 * DAY
    assert world.play(game, seats["red"], "away until 2027-01-20").refusal.code == "too_long_away"
    assert world.play(game, seats["red"], "away until 2027-01-19").refusal is None


def test_while_a_seat_is_away_its_discards_are_made_and_offers_to_it_declined(world):
    game, seats = world.rolled_game()
    world.play(game, seats["white"], "away until 2027-01-10")
    world.play(game, seats["red"], "offer 1 wood for 1 brick to white")
    assert world.load(game).state.offers == ()
    world.give(game, white=Cards(wool=8))
    world.load_dice(game, 7)
    world.play(game, seats["red"], "end")
    assert world.load(game).state.hands["white"] == Cards(wool=4)


@pytest.mark.parametrize("trick", ["timezone Tokyo", "quiet 11 to 21", "away until 2027-01-09; back", "pause; unpause"])
def test_no_changed_setting_renews_a_deadline(world, trick):
    game, seats = world.rolled_game()
    world.play(game, seats["red"], "timezone London")
    world.wait(days=1)
    assert world.play(game, seats["red"], trick).refusal is None
    assert deadline(world, game) == START + 2 * DAY


def test_the_next_deadline_keeps_out_of_quiet_hours_which_are_capped(world):
    game, seats = world.rolled_game()
    assert world.play(game, seats["blue"], "quiet 8 to 22").refusal.code == "bad_quiet_hours"
    world.play(game, seats["blue"], "timezone Tokyo\nquiet hours 20:00 - 06:00")
    world.play(game, seats["red"], "end")
    assert deadline(world, game, "blue") == START + 2 * DAY + timedelta(hours=10)


def test_the_time_of_an_outage_is_given_back_before_any_time_out_and_only_once(world):
    game, _ = world.rolled_game()
    world.wait(days=1)
    run_sweep()
    world.now += 5 * DAY
    run_sweep()
    world.wait(seconds=5)
    run_sweep()
    assert timeouts(world, game) == [] and deadline(world, game) == START + 7 * DAY


class TestWithTheMailServerDown:
    @pytest.fixture
    def environ(self, environ):
        return environ | {"SEAPOST_SMTP_URL": f"smtp://127.0.0.1:{free_port()}"}

    def test_a_clock_holds_for_as_long_as_its_turn_mail_cannot_be_handed_over(self, world):
        game, _ = world.game("Alice", "Bob")
        for _ in range(4):
            world.wait(days=2)
        assert timeouts(world, game) == [] and deadline(world, game) == world.now + 2 * DAY


def test_a_bounced_turn_mail_holds_the_clock_for_one_turn_limit_at_most(world):
    game, seats = world.game("Alice", "Bob")
    (turn,) = world.new_mail(seats["red"])
    shape = next(shape for shape in mailkit.ROBOTS if shape.id == "dsn-to-reply-key")
    bounce = mailkit.robot(shape, turn.message)
    store_mail(bounce, *mailkit.envelope(bounce), way_in="smtp")
    for _ in range(7):
        world.wait(hours=12)
    assert timeouts(world, game) == []
    world.wait(hours=12)
    assert timeouts(world, game) == ["red"]


class TestWithAMailbox:
    @pytest.fixture
    def environ(self, environ):
        return environ | {"SEAPOST_IMAP_URL": f"imap://play:secret@127.0.0.1:{free_port()}/INBOX"}

    def test_no_time_out_fires_before_the_mailbox_has_been_polled(self, world):
        game, _ = world.rolled_game()
        world.wait(days=5)
        assert timeouts(world, game) == []


def test_a_reply_stored_in_the_instant_of_its_deadline_counts(world):
    game, seats = world.rolled_game()
    prompt = world.new_mail(seats["red"])[-1]
    world.now = deadline(world, game)
    store_mail(prompt.answer("road B2.7; end").as_bytes(), prompt.to, prompt.reply_to, way_in="smtp")
    sweep_games()
    world.wait(seconds=5)
    assert timeouts(world, game) == [] and "B2.7" in world.load(game).state.roads["red"]


def test_a_move_and_sweeps_in_the_same_instant_end_the_turn_exactly_once(world):
    for _ in range(5):
        game, seats = world.rolled_game()
        world.work()
        world.now = deadline(world, game)
        db.session.rollback()

        def race(number, game=game, seats=seats):
            with world.app.app_context():
                return world.play(game, seats["red"], "end").refusal is None if number == 2 else sweep_games() < 0

        with ThreadPoolExecutor(4) as pool:
            has_moved = any(list(pool.map(race, range(4))))
        assert timeouts(world, game) == ([] if has_moved else ["red"])
        assert world.load(game).state.turn == 2
