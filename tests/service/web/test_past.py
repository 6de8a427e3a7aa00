import re

import pytest

import rules
from rules import Cards
from service.base.database import db
from service.games.history.log import mainline
from service.games.history.steps import dice_spread, figures_of, points_over_time, step_of
from tests.service.web.test_table import Seat, words
from tests.world import COVE

# Red wins by its first city, whatever the dice give.
SHORT = COVE.replace("points = 10", "points = 3").replace(
    'settlements = ["B2.4"]\nroads = ["B2.5"]\nhand = { wood = 2, brick = 1, wool = 1 }',
    'settlements = ["B2.4", "D2.6"]\nroads = ["B2.5"]\nhand = { grain = 2, ore = 3 }',
)


def win(world, game_id, seats):
    world.play(game_id, seats["red"], "roll")
    if robber := [each for each in rules.legal_actions(world.load(game_id).state, "red") if each.type == "robber"]:
        world.play(game_id, seats["red"], robber[0].command)
    world.play(game_id, seats["red"], "city B2.4")
    assert world.load(game_id).game.status == "finished"


@pytest.fixture
def won(world):
    game_id, seats = world.game("Alice", "Bob", source=SHORT, allows_spectators=True)
    win(world, game_id, seats)
    return Seat(world, game_id, seats["red"]), Seat(world, game_id, seats["blue"])


def test_a_step_shows_what_its_viewer_could_see_then_also_after_the_end(world, won):
    loaded = world.load(won[0].game_id)
    assert step_of(loaded, "red", 0).view.hands == {"red": Cards(grain=2, ore=3)}
    assert step_of(loaded, None, 0).view.hands == {}
    assert set(step_of(loaded, None).view.hands) == {"red", "blue"}


def test_a_move_that_was_undone_is_no_step(world):
    game_id, seats = world.rolled_game()
    world.play(game_id, seats["red"], "road B2.3")
    assert step_of(world.load(game_id), "red").last == 2
    world.play(game_id, seats["red"], "undo")
    assert step_of(world.load(game_id), "red").last == 1


def test_a_stolen_card_stays_hidden_from_the_rest_when_looking_back(world):
    game_id, seats = world.rolled_game()
    world.play(game_id, seats["red"], "play knight; robber B1 white")
    white, blue = (words(Seat(world, game_id, seats[colour]).look("/moves")) for colour in ("white", "blue"))
    assert re.search(r"stole[^.]*brick", white)
    assert "stole" in blue and not re.search(r"stole[^.]*brick", blue)


@pytest.mark.parametrize("move", ["-1", "99", "9" * 40])
def test_a_move_that_was_never_made_is_not_found(won, move):
    assert won[0].look(f"/moves?move={move}").status_code == 404


def test_points_and_dice_are_counted_from_the_moves(world):
    game_id, seats = world.rolled_game()
    world.play(game_id, seats["red"], "end")
    loaded = world.load(game_id)
    spread = {throws.total: throws for throws in dice_spread(mainline(loaded))}
    assert [throws.rolled for throws in spread.values()] == [2] + [0] * 10
    assert spread[7].expected == pytest.approx(2 / 6)
    assert points_over_time(loaded, mainline(loaded))[-1].turn == 2


def test_a_finished_game_shows_its_figures_and_passes_the_fairness_check(world, won):
    red, _ = won
    assert [tally.points for tally in figures_of(world.load(red.game_id)).tallies] == [
        {"red": 2, "blue": 1},
        {"red": 3, "blue": 1},
    ]
    page = words(red.look())
    assert all(part in page for part in ("You won!", "Points over time", "The dice as a table", "Passed."))
    assert rules.verify(rules.read_record(red.look("/record").text)) == []


def test_the_fairness_check_fails_where_the_secret_was_changed(world, won):
    world.load(won[0].game_id).game.secret = "00" * 32
    db.session.commit()
    page = words(won[0].look())
    assert "not the one that was committed to" in page and "Passed." not in page


def test_the_record_is_for_players_and_only_at_the_end(world, won):
    assert Seat(world, won[0].game_id, world.user("Eve")).look("/record").status_code == 403
    game_id, seats = world.rolled_game("Carol", "Dave")
    assert Seat(world, game_id, seats["red"]).look("/record").status_code == 409


def test_both_who_ask_for_a_rematch_land_at_one_new_table(won):
    first, second = (seat.browser.submit(f"{seat.url}/rematch") for seat in won)
    assert first.request.path == second.request.path != won[0].url
    assert "The board of Cove" in words(second)
