import gc
import weakref

import rules
from rules.board.bounded_cache import bounded_cache
from tests.world import COVE


def test_what_was_used_longest_ago_makes_room_for_a_large_value():
    made = []

    @bounded_cache(10, lambda text, size: len(text))
    def text_of(size):
        made.append(size)
        return "x" * size

    for size in (2, 3, 2, 7, 2, 3):
        assert len(text_of(size)) == size
    assert made == [2, 3, 7, 3]


def test_a_scenario_that_was_played_is_let_go_once_large_ones_have_taken_its_place():
    scenario = rules.read_scenario(COVE + "# to be let go")
    rules.legal_actions(rules.new_game(scenario, 2, b"seed"), "red")
    kept = weakref.ref(scenario)
    del scenario
    rows = "\n".join(" " * (row % 2) + "wood5 " * 40 for row in range(26))
    for number in range(8):
        rules.read_scenario(f'name = "Large {number}"\nplayers = [2, 2]\npoints = 10\nmap = """\n{rows}\n"""')
    gc.collect()
    assert kept() is None
