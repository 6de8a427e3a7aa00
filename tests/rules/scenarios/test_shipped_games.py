"""The short form of `benchmarks.scenarios`: a game of each scenario, at a full table."""

import pytest

import rules
from benchmarks.scenarios import mechanic_of, result_of

SEEDS = range(3)  # a game can be won without the mechanic, so another may be needed


@pytest.mark.slow
@pytest.mark.parametrize("slug", rules.shipped_scenarios())
def test_bots_reach_a_winner_and_use_the_mechanic(slug):
    scenario = rules.read_scenario(rules.shipped_scenarios()[slug])
    for seed in SEEDS:
        result = result_of(scenario, scenario.players[1], seed)
        assert result.won
        if result.mechanic_occurred or not scenario.twists:
            return
    pytest.fail(f"No game had this: {mechanic_of(scenario).name}.")
