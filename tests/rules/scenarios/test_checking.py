import pytest

import rules
from rules.scenarios.option_menu import options_for
from rules.scenarios.playability import check_scenario
from rules.scenarios.setup_space import always_fit, how_many_fit, setup_sites
from tests.rules.table import scenario_text

TYPED = '''name = "Skerry"
players = [2, 2]
points = 8
map = """
sea    sea     sea    sea
   wood8   ore5    wool9

sea    grain4  brick10 sea
"""
harbours = [
  { at = "B1.11", trade = "ore" },
  { at = "B3.1", trade = "any" },
]
'''


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("wood8", "wood 8", 6, "stands alone"),
        ("brick10", "brik10", 8, "map.C3: Unknown terrain `brik`. Did you mean `brick`?"),
        ("grain4", "fog", 8, "Add `[twists.fog]`"),
        ("B3.1", "b3.9", 12, "faces no coast"),
        ("points = 8", "points = 80", 3, "cannot be reached"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_problem_has_the_line_of_its_row_or_its_place(old, new, line, words, line_end):
    [problem] = check_scenario(TYPED.replace(old, new).replace("\n", line_end))
    assert problem.line == line and words in str(problem)


def test_words_and_numbers_as_people_write_them_give_the_same_scenario():
    typed = TYPED.replace("wood", "Forest").replace("wool", "SHEEP").replace("harbours", "harbors")
    scenario = rules.read_scenario(typed.replace("points = 8", 'Points = "8"'))
    assert (scenario.drawn, scenario.points) == (rules.read_scenario(TYPED).drawn, 8)


def dealt_sea(land, sea, players):
    pool = {"terrain": {"sea": sea, "wood": land}, "numbers": [5] * land}
    keys = {"map": "land land land land land\n" * ((land + sea) // 5), "pool": pool}
    return rules.read_scenario(scenario_text(keys, players=[2, players], setup_rounds=2))


def test_dealt_sea_leaves_the_last_seat_a_site_wherever_the_others_settle():
    scenario = dealt_sea(land=10, sea=20, players=6)
    for seed in range(60):
        assert always_fit(12, setup_sites(scenario, rules.new_game(scenario, 6, b"%d" % seed).board))


def test_where_no_deal_is_roomy_one_stands_in_which_all_seats_fit():
    scenario = dealt_sea(land=4, sea=6, players=5)
    for seed in range(3):
        board = rules.new_game(scenario, 5, b"%d" % seed).board
        assert how_many_fit(10, setup_sites(scenario, board), board.grid) == 10


def defaults(source, options=None):
    return {option.key: option.default for option in options_for(rules.read_scenario(source, options))}


def test_the_options_on_offer_have_the_scenarios_own_values_as_defaults():
    offered = defaults(TYPED + "[twists.pirate]\n[twists.discard_limit]\ncards = 11\n")
    assert offered == {
        "points": 8,
        "board": "fixed",
        "pirate": True,
        "discard_limit": 11,
        "dice_deck": False,
        "friendly_robber": False,
    }


def test_a_twist_that_the_scenario_cannot_take_is_not_on_offer():
    assert "pirate" not in defaults(
        TYPED.replace("wood8", "sea").replace("B1.11", "B2.11") + '[twists.fleet]\npath = ["A1", "A2", "B1"]\n'
    )


@pytest.mark.parametrize(("typed", "limit"), [("off", 7), (False, 7), ("On", 9), (True, 9), ("12", 12), (12, 12)])
def test_a_house_rule_with_a_number_takes_a_number_or_a_switch(typed, limit):
    assert rules.read_scenario(TYPED, {"discard_limit": typed}).hand_limit == limit


def test_an_option_switches_on_a_twist_that_the_file_switches_off():
    assert defaults(TYPED + "[twists]\npirate = false\n", {"pirate": True})["pirate"] is True
