"""The search, the evaluation and the appraisal of moves."""

from dataclasses import replace

import pytest

from rules import BOTS, apply, new_game, parse, shipped_scenarios, view_for
from rules.bots.master import appraise, win_chances
from rules.bots.master.evaluation import Evaluation
from rules.bots.simulation import play_game
from rules.engine.counting import count_cards
from rules.state.cards import Cards
from tests.rules.bots.tables import STRONG, after, awaited, position, shipped

MASTER = BOTS["master"]()
BLUE = '[seats.blue]\nsettlements = ["D2.4"]\n'


def red(hand="", more=""):
    return f'[seats.red]\nsettlements = ["B2.4"]\nhand = {{ {hand} }}\n{more}\n'


def with_goal(state, points):
    return replace(state, scenario=replace(state.scenario, points=points))


def whole_turn(state, bot=MASTER):
    while not state.winner and state.active == "red":
        state, _ = apply(state, "red", bot.choose(view_for(state, "red")))
    return state


def appraised(state, *commands):
    view = view_for(state, "red")
    return appraise(view, count_cards(view), [parse(command, state)[0] for command in commands], 0)


@pytest.fixture(scope="module")
def game():
    moves = []
    play_game(shipped("new-shores"), [STRONG] * 4, 1, moves.append)
    return moves


def test_the_chances_add_up_from_set_up_to_the_end(game):
    for move in game[:16] + game[16::20]:
        chances = win_chances(move.state)
        assert list(chances) == list(move.state.seats)
        assert sum(chances.values()) == pytest.approx(1)
    end = game[-1].state
    assert win_chances(end) == {seat: seat == end.winner for seat in end.seats}


@pytest.mark.parametrize("moves", [0, 1, 3, 200])
def test_a_seat_that_resigned_has_no_chance(game, moves):
    chances = win_chances(after(game[moves].state, "blue", "resign"))
    assert chances["blue"] == 0 and sum(chances.values()) == pytest.approx(1)


def test_a_city_and_cards_raise_the_chance():
    poor, rich = position(red() + BLUE), position(red("grain = 2, ore = 3") + BLUE)
    built = after(rich, "red", "city B2.4")
    assert win_chances(poor)["red"] < min(win_chances(rich)["red"], win_chances(built)["red"])


def test_it_finds_a_win_that_takes_the_whole_turn():
    """The wool must pay for a city and for the road that makes the longest route."""
    pieces = 'roads = ["B2.3", "B2.1", "B2.11", "B2.9"]'
    state = with_goal(position(red("wood = 1, wool = 8, grain = 2, ore = 2", pieces) + BLUE), 4)
    assert whole_turn(state).winner == "red"


def test_a_monopoly_takes_what_wins():
    blue = BLUE + "hand = { wool = 3, ore = 1 }\n"
    state = with_goal(position(red("grain = 2, ore = 2", "development = { monopoly = 1 }") + blue), 2)
    assert MASTER.choose(view_for(state, "red")).command == "play monopoly ore"


def test_a_move_is_appraised_with_the_rest_of_its_turn():
    state = with_goal(position(red("wool = 4, grain = 2, ore = 2") + BLUE), 2)
    right, wrong, end = appraised(state, "trade 4 wool for 1 ore", "trade 4 wool for 1 brick", "end")
    assert right == 1 and 0 < wrong < 1 and 0 < end < 1


def test_to_end_the_turn_is_never_appraised_above_a_building(game):
    builds = [move for move in game if move.action.type == "settle" and not move.before.in_setup]
    assert builds
    for move in builds:
        view = view_for(move.before, move.seat)
        buildings = [action for action in view.legal if action.type in ("settle", "city")]
        end, *built = appraise(view, count_cards(view), [*parse("end", move.before), *buildings], 0)
        assert end <= max(built)


def test_every_kind_of_move_can_be_appraised(game):
    kinds = {(move.before.task.kind, move.action.type): move for move in game}
    assert len(kinds) > 12
    for move in kinds.values():
        view = view_for(move.before, move.seat)
        assert 0 <= appraise(view, count_cards(view), [move.action], 0)[0] <= 1


@pytest.mark.parametrize("dice", ["1 1", "3 4"])
def test_twin_games_that_differ_in_what_is_hidden_get_the_same_moves(dice):
    def twin(blue, white, card):
        rivals = f"{BLUE}hand = {{ {blue} }}\ndevelopment = {{ {card} = 1 }}\n"
        rivals += f'[seats.white]\nsettlements = ["B4.4"]\nhand = {{ {white} }}\n'
        return position(red("wool = 2, grain = 2, ore = 2") + rivals, players=3, dice=dice)

    bot = MASTER.informed(bots=["blue", "white"])
    twins = twin("ore = 2", "wood = 2", "point"), twin("wood = 2", "ore = 2", "knight")
    views = [view_for(state, "red") for state in twins]
    assert bot.choose(views[0]) == bot.choose(views[1])
    first, second = (appraise(view, count_cards(view), view.legal[:4], 0) for view in views)
    assert first == second
    assert win_chances(twins[0]) != win_chances(twins[1])


def test_it_offers_a_bot_what_that_bot_will_take_and_a_person_nothing():
    blue = '[seats.blue]\ncities = ["D2.4"]\nhand = { grain = 1, ore = 3 }\n'
    state = position(red("wool = 1, grain = 2, ore = 2") + blue)
    view = view_for(state, "red")
    assert MASTER.choose(view).type != "offer"
    offer = MASTER.informed(bots=["blue"]).choose(view)
    assert offer.type == "offer" and offer.args[1].covers(Cards(ore=1))
    assert STRONG.choose(view_for(apply(state, "red", offer)[0], "blue")).type == "accept"


@pytest.mark.parametrize("slug", shipped_scenarios())
def test_it_makes_legal_moves_in_every_scenario(slug):
    scenario = shipped(slug, turn_limit=20)
    state = new_game(scenario, scenario.players[0], b"seed")
    hasty = MASTER.informed(seconds=0.01)
    while not state.winner:
        seat = awaited(state)
        state, _ = apply(state, seat, (hasty if seat == "red" else STRONG).choose(view_for(state, seat)))


def test_less_time_is_less_work(monkeypatch):
    view = view_for(position(red("wood = 4, brick = 4, wool = 4, grain = 4, ore = 4") + BLUE), "red")
    evaluated = []
    chances = Evaluation.chances
    monkeypatch.setattr(Evaluation, "chances", lambda self, state: evaluated.append(1) or chances(self, state))

    def work(seconds):
        evaluated.clear()
        assert MASTER.informed(seconds=seconds).choose(view) in view.legal
        return len(evaluated)

    assert work(0) == 0 < work(0.01) < 15 < work(0.05) < 55 < work(None) == work(60)
