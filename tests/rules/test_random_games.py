import random

import pytest

import rules
from tests.rules.invariants import check_pieces, play_checked, random_move
from tests.rules.table import MINE, STRAIT, has, scenario_text
from tests.rules.twists.test_fleet import FLEET
from tests.rules.twists.test_fog import FOGGY

RICH = has(hand="3 wood 3 brick 3 wool 3 grain 3 ore", development="1 knight")
CARDS = has(hand="3 wood 3 wool", development="2 knight 1 roads 1 plenty 1 monopoly")
HEAD_START = {"setup_rounds": 2, "seats": {"red": RICH, "blue": CARDS, "white": RICH}}

GAMES = {
    "classic": (rules.shipped_scenarios()["classic"], 4),
    "new-shores": (rules.shipped_scenarios()["new-shores"], 3),
    "two seats": (scenario_text(STRAIT, **HEAD_START), 2),
    "six seats": (scenario_text(STRAIT, **HEAD_START), 6),
    "gold and a short bank": (scenario_text(MINE, setup_rounds=2, bank=2), 3),
    "fog": (scenario_text(FOGGY, **HEAD_START), 3),
    "fleet": (scenario_text(FLEET, **HEAD_START), 3),
}


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("game", GAMES)
def test_the_invariants_hold_after_every_random_move(game, seed):
    source, players = GAMES[game]
    moves = play_checked(rules.read_scenario(source), players, seed, most_moves=160)
    assert len(moves) == 160 or moves[-1].state.winner


@pytest.mark.parametrize("seed", range(12))
def test_a_game_in_which_seats_keep_resigning_ends_with_a_winner(seed):
    scenario = rules.read_scenario(GAMES["six seats"][0])
    assert play_checked(scenario, 6, seed, most_moves=1000, resign_chance=0.12)[-1].state.winner


@pytest.mark.parametrize("slug", ["classic", "new-shores"])
def test_a_client_that_only_picks_from_the_list_finishes_a_game(slug):
    chance = random.Random(3)
    state = rules.new_game(rules.read_scenario(rules.shipped_scenarios()[slug]), 4, b"finish")
    while not state.winner and state.turn < 3000:
        state, _ = rules.apply(state, *random_move(state, chance))
    check_pieces(state)
    assert state.points(state.winner) >= state.scenario.points
