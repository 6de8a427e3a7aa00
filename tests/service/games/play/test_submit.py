from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select

from rules import Cards
from service.base.database import db
from service.base.errors import NotFound, Stale
from service.delivery.outbox import OutgoingMail
from service.games.history.log import mainline
from service.games.models import Status
from service.games.play import commit


def lines(world, game):
    return [entry.line.partition(" =>")[0] for entry in mainline(world.load(game)) if entry.line]


def texts(world, game, seat=None):
    return [logged.text for logged in world.log(game, seat)]


def test_a_bad_last_line_takes_back_everything_after_the_roll_but_not_the_roll(world):
    game, seats = world.game("Alice", "Bob")
    world.load_dice(game, 2)
    result = world.play(game, seats["red"], "say before\nroll; road B2.7; say after\ncity B2.4; end")
    assert [done.action.command for done in result.applied] == ["say before", "roll"]
    assert [action.command for action in result.undone] == ["road B2.7", "say after"]
    assert (result.refused.command, result.refusal.code) == ("city B2.4", "not_enough_cards")
    assert lines(world, game) == ["red: roll"]
    assert [text.partition("said: ")[2] for text in texts(world, game) if "said" in text] == ["before"]


@pytest.mark.parametrize(
    ("seat", "commands", "code"),
    [
        ("red", "road B2.7; setle B2.8", "unreadable"),
        ("red", "road B2.7; road D1.7", "not_connected"),
        ("red", " \n", "no_command"),
        ("red", "board;" * 101, "too_many_commands"),
        ("red", "say " + "x" * 501, "too_long"),
        ("blue", "end", "not_your_turn"),
    ],
)
def test_bad_input_changes_nothing(world, seat, commands, code):
    game, seats = world.rolled_game()
    before = world.load(game)
    state, version = before.state, before.game.version
    assert world.play(game, seats[seat], commands).refusal.code == code
    assert (world.load(game).state, world.load(game).game.version) == (state, version)


def test_a_preview_stops_before_the_first_reveal_and_leaves_no_trace(world):
    game, seats = world.rolled_game()
    world.give(game, red=Cards(1, 1, 1, 1, 1))
    before = texts(world, game)
    result = world.play(game, seats["red"], "say hm\nroad B2.7; buy card; end", preview=True)
    assert [action.command for action in result.untried] == ["buy card", "end"]
    assert "B2.7" in result.previewed.roads["red"]
    assert texts(world, game) == before


def test_undo_takes_back_one_submission_at_a_time_and_never_the_roll(world):
    game, seats = world.rolled_game()
    rolled = world.load(game).state
    world.play(game, seats["red"], "road B2.7")
    world.play(game, seats["red"], "ship B2.3")
    world.play(game, seats["blue"], "say talk is no move")
    assert world.play(game, seats["blue"], "undo").refusal.code == "nothing_to_undo"
    assert str(world.play(game, seats["red"], "undo").applied[0].note) == "You took back ship B2.3."
    assert lines(world, game) == ["red: roll", "red: road B2.7"]
    world.play(game, seats["red"], "undo")
    assert world.load(game).state == rolled
    assert world.play(game, seats["red"], "undo").refusal.code == "cannot_undo"


def test_undo_falls_with_its_submission(world):
    game, seats = world.rolled_game()
    world.play(game, seats["red"], "road B2.7")
    assert world.play(game, seats["red"], "undo; road D1.7").refusal
    assert lines(world, game) == ["red: roll", "red: road B2.7"]
    assert not world.play(game, seats["red"], "undo; road B2.3").refusal
    assert lines(world, game) == ["red: roll", "red: road B2.3"]


@pytest.mark.parametrize("last", ["end", "offer 1 wood for 1 ore"])
def test_undo_crosses_no_end_and_no_offer(world, last):
    game, seats = world.rolled_game()
    world.play(game, seats["red"], f"road B2.7; {last}")
    assert world.play(game, seats["red"], "undo").refusal
    assert "red: road B2.7" in lines(world, game)


def test_dice_are_rolled_only_for_a_seat_with_no_development_card(world):
    game, seats = world.game("Alice", "Bob")
    assert lines(world, game) == []
    world.load_dice(game, 2, 2)
    world.play(game, seats["red"], "roll; end")
    assert lines(world, game) == ["red: roll", "red: end", "blue: roll"]


def test_only_thief_and_victim_learn_the_stolen_card(world):
    game, seats = world.rolled_game()
    world.play(game, seats["red"], "play knight; robber B1 white")
    assert "stole 1 brick" in texts(world, game, "red")[-1]
    assert "stole 1 brick" in texts(world, game, "white")[-1]
    assert "stole a card" in texts(world, game, "blue")[-1]


def test_a_seat_makes_ten_offers_a_turn(world):
    game, seats = world.rolled_game()
    assert not world.play(game, seats["red"], "offer 1 wood for 1 ore;" * 10).refusal
    assert world.play(game, seats["red"], "offer 1 wood for 1 ore").refusal.code == "too_many_offers"


def test_a_seat_has_fifty_lines_of_talk_a_day(world):
    game, seats = world.rolled_game()
    assert not world.play(game, seats["blue"], "say hello\n" * 50).refusal
    assert world.play(game, seats["blue"], "say more").refusal.code == "too_much_talk"
    world.wait(days=1)
    assert not world.play(game, seats["blue"], "say more").refusal


def test_a_game_does_not_exist_for_a_stranger(world):
    game, _ = world.rolled_game()
    with pytest.raises(NotFound):
        world.play(game, world.user("Mallory"), "end")


def test_of_twenty_moves_against_one_version_one_applies(world):
    game, seats = world.rolled_game()
    version = world.load(game).game.version

    def attempt(_):
        with world.app.app_context():
            try:
                return not world.play(game, seats["red"], "offer 1 wood for 1 ore", versions=[version]).refusal
            except Stale:
                return False

    with ThreadPoolExecutor(20) as pool:
        assert sum(pool.map(attempt, range(20))) == 1
    assert len(world.load(game).state.offers) == 1


def test_state_log_deadlines_and_mail_commit_together_or_not_at_all(world, monkeypatch):
    game, seats = world.rolled_game()

    def stored():
        loaded = world.load(game)
        letters = db.session.scalar(select(func.count(OutgoingMail.id)))
        return loaded.state, texts(world, game), [player.clock for player in loaded.players], letters

    def fail(loaded):
        db.session.flush()
        raise OSError("the last step fails")

    before = stored()
    monkeypatch.setattr(commit.LoadedGame, "save", fail)
    with pytest.raises(OSError, match="last step"):
        world.play(game, seats["red"], "end")
    assert stored() == before


def test_a_bot_takes_over_from_someone_who_leaves_and_the_game_closes_when_all_have(world):
    game, seats = world.rolled_game("Alice", "Bob")
    world.play(game, seats["red"], "leave")
    world.work()
    assert "red: end" in lines(world, game)
    assert world.play(game, seats["red"], "resign").refusal.code == "seat_left"
    world.play(game, seats["blue"], "leave")
    assert world.load(game).game.status == Status.ABANDONED
    assert world.new_mail(seats["red"])[-1].kind == "result"


def test_bots_answer_offers_at_once(world):
    game, seats = world.rolled_game("Alice", "Bob")
    world.play(game, seats["blue"], "leave")
    world.play(game, seats["red"], "offer 1 wood for 2 ore 1 grain")
    world.work()
    assert lines(world, game)[-1] == "blue: decline 1"


def test_adding_an_address_that_counts_already_does_not_take_back_the_other_commands(world):
    game, seats = world.rolled_game()
    result = world.play(game, seats["red"], f"address add {world.address(seats['red'])}\nend")
    assert result.refusal is None and "count already" in str(result.applied[0].note)
    assert world.load(game).state.active == "blue"
