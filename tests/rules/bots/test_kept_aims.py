import random

import pytest

from rules import apply, new_game, read_scenario, shipped_scenarios, view_for
from rules.board.bounded_cache import BoundedCache
from rules.bots.strong import aims
from rules.bots.strong.analysis import Analysis
from tests.rules.invariants import random_move

SMALL_SCENARIOS = [slug for slug in shipped_scenarios() if not slug.endswith("-large")]


@pytest.mark.parametrize("slug", SMALL_SCENARIOS)
def test_what_is_kept_from_earlier_positions_changes_no_aim(slug, monkeypatch):
    scenario, chance = read_scenario(shipped_scenarios()[slug]), random.Random(slug)
    state = new_game(scenario, scenario.players[0], b"aims")
    for _ in range(200):
        state, _ = apply(state, *random_move(state, chance))
        if state.winner:
            break
        view = view_for(state, state.active)
        with monkeypatch.context() as patch:
            patch.setattr(aims, "_recent_buildings", BoundedCache(0))
            afresh = aims.aims_of(Analysis(view, 0))
        assert aims.aims_of(Analysis(view, 0)) == afresh
