import pytest

import rules
from tests.rules.table import STRAIT, Table, has, scenario_text

BUILDER = has(settlements="C3.2", hand="3 wood 3 brick 3 wool 1 grain 1 ore")


def commands(moves):
    return [str(getattr(move, "action", move)) for move in moves]


def rolled(**more):
    table = Table(STRAIT, red=BUILDER, **more)
    table.play("red: roll => 1 1")
    return table


def game():
    """Red has rolled, and may build."""
    scenario = rules.read_scenario(scenario_text(STRAIT, seats={"red": BUILDER, "blue": has(hand="1 ore")}))
    game = rules.Game(scenario, 2, secret=b"1")
    game.state, _ = rules.apply(game.state, "red", *rules.parse("roll", game.state), ["1 1"])
    return game


def test_a_refused_command_takes_the_whole_submission_back():
    table = rolled()
    before = table.state
    outcome = table.submit("red", "road C3.3; city C3.6; end")
    assert outcome.state == before and not outcome.applied
    assert (commands(outcome.undone), outcome.refused.type, commands(outcome.untried)) == (
        ["road C3.3"],
        "city",
        ["end"],
    )


def test_a_reveal_and_what_came_before_it_stand():
    table = rolled()
    outcome = table.submit("red", "road C3.3; buy card; ship C4.11; city C3.2")
    assert commands(outcome.applied) == ["road C3.3", "buy card"]
    assert [action.type for action in outcome.undone] == ["ship"]
    table.expect("red.roads = C3.3, red.ships = none, red.development_cards = 1")


def test_nobody_peeks_at_the_dice_with_a_bad_last_line():
    table = Table(STRAIT)
    assert commands(table.submit("red", "roll; city C3.2").applied) == ["roll"]
    table.refuses("red: roll")


def test_a_preview_stops_before_the_first_reveal():
    outcome = rolled().submit("red", "road C3.3; buy card; end", preview=True)
    assert (commands(outcome.applied), commands(outcome.untried)) == (["road C3.3"], ["buy card", "end"])
    assert outcome.state.development["red"] == ()


def test_a_preview_does_not_tell_whether_the_next_seat_is_about_to_win():
    def preview(card):
        table = rolled(points=2, blue=has(settlements="B1.12", development=f"1 {card}"))
        outcome = table.submit("red", "end", preview=True)
        return commands(outcome.applied), rules.position(rules.view_for(outcome.state, "red"))

    assert preview("point") == preview("knight")


def test_the_end_after_a_winning_move_is_no_error():
    table = Table(STRAIT, points=2, red=has(settlements="C3.2", hand="2 grain 3 ore"))
    table.play("red: roll => 1 1")
    assert table.submit("red", "city C3.2; end").refusal is None
    table.expect("winner = red")


def test_undo_takes_back_one_submission_at_a_time():
    played = game()
    start = played.state
    middle = played.submit("red", "road C3.3").state
    played.submit("red", "ship C4.11; ship C4.1")
    played.undo("red")
    assert played.state == middle and played.record().moves == ["red: road C3.3"]
    played.undo("red")
    assert played.state == start


def test_undo_stops_at_a_reveal_within_the_submission():
    played = game()
    played.submit("red", "buy card; road C3.3")
    played.undo("red")
    assert commands(played.moves) == ["buy card"]


@pytest.mark.parametrize(
    ("seat", "last"),
    [("red", "buy card"), ("red", "offer 1 wool for 1 ore"), ("red", "end"), ("blue", "offer 1 ore for 1 wool")],
)
def test_undo_never_crosses_a_reveal_an_offer_an_end_or_a_move_of_another_seat(seat, last):
    played = game()
    played.submit("red", "road C3.3")
    assert played.submit(seat, last).refusal is None
    with pytest.raises(rules.Refusal):
        played.undo("red")


def test_a_placement_can_be_undone_only_until_it_is_complete():
    played = rules.Game(rules.read_scenario(scenario_text(STRAIT, setup_rounds=2)), 2)
    played.submit("red", "settle C3.2")
    played.undo("red")
    played.submit("red", "settle B1.12; road B1.1")
    played.submit("blue", "settle C3.2; road C3.3")
    with pytest.raises(rules.Refusal, match="closed your decision"):
        played.undo("blue")
