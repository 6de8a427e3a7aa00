import re
from collections import Counter
from pathlib import Path

import pytest

import rules
from rules.board.board import NUMBERS
from rules.scenarios.playability import check_scenario
from tests.rules.table import STRAIT, has, scenario_text

SHIPPED = rules.shipped_scenarios()
TERRAINS = ("wood", "brick", "wool", "grain", "ore", "gold", "desert")
HARBOURS = {"wood": 1, "brick": 1, "wool": 1, "grain": 1, "ore": 1, "any": 4}
ISLET = {"map": "wood8 ore5\nwool6", "points": 5, "setup_rounds": 2}


def dealt(source, seed=0, options=None):
    scenario = rules.read_scenario(source, options)
    return rules.new_game(scenario, scenario.players[0], str(seed).encode())


def cells(board, hexes):
    return Counter(board.terrain[hex_] for hex_ in hexes), Counter(board.numbers.get(hex_) for hex_ in hexes)


def assert_reds_keep_apart(board):
    reds = {hex_ for hex_, number in board.numbers.items() if number in (6, 8)}
    assert all(board.terrain[hex_] != "gold" and reds.isdisjoint(board.grid.next_hexes[hex_]) for hex_ in reds)


@pytest.mark.parametrize("slug", SHIPPED)
def test_a_shipped_scenario_has_no_problem(slug):
    assert check_scenario(SHIPPED[slug]) == []


@pytest.mark.parametrize(
    ("slug", "land", "numbers", "islands"),
    [
        ("classic", [4, 3, 4, 4, 3, 0, 1], [1, 2, 2, 2, 2, 2, 2, 2, 2, 1], [19]),
        ("new-shores", [5, 5, 5, 5, 5, 2, 1], [2, 3, 3, 3, 3, 3, 3, 3, 3, 1], [19, 5, 2, 2]),
    ],
)
def test_a_shipped_map_has_its_make_up(slug, land, numbers, islands):
    state = dealt(SHIPPED[slug])
    board = state.board
    terrains, tokens = cells(board, board.land)
    assert [terrains[terrain] for terrain in TERRAINS] == land
    assert [tokens[number] for number in NUMBERS] == numbers
    assert sorted(map(len, board.islands), reverse=True) == islands
    assert Counter(board.harbours.values()) == HARBOURS and len(board.harbours_at) == 18
    assert_reds_keep_apart(board)

    home = state.scenario.setup_hexes(board)
    terrains, tokens = cells(board, home)
    assert [terrains[terrain] for terrain in TERRAINS] == [4, 3, 4, 4, 3, 0, 1]
    assert [tokens[number] for number in NUMBERS] == [1, 2, 2, 2, 2, 2, 2, 2, 2, 1]
    assert set(board.harbours) <= board.grid.edges_around(home) and board.terrain[state.robber] == "desert"
    assert all(len(board.grid.next_hexes[hex_]) == 6 for hex_ in board.land)


def test_the_example_in_the_manual_has_no_problem():
    manual = (Path(__file__).parents[2] / "docs" / "formats.md").read_text("utf-8")
    assert check_scenario(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1]) == []


def test_deals_differ_by_seed_and_keep_sixes_and_eights_apart():
    boards = [dealt(SHIPPED["classic"], seed).board for seed in range(30)]
    assert len({tuple(board.terrain.values()) for board in boards}) == 30
    assert boards[0] == dealt(SHIPPED["classic"], 0).board
    for board in boards:
        assert_reds_keep_apart(board)


def test_sea_in_the_pool_makes_three_islands_and_keeps_the_robber_off_the_board():
    pool = {"terrain": {"sea": 10, "wood": 5, "desert": 1}, "numbers": [3, 4, 6, 8, 9]}
    source = scenario_text({"map": "land land land land\n" * 4, "pool": pool})
    for state in (dealt(source, seed) for seed in range(10)):
        assert len(state.board.islands) >= 3 and state.robber is None


def test_a_shuffled_board_keeps_the_make_up_of_each_island():
    drawn = rules.read_scenario(SHIPPED["new-shores"]).drawn
    for seed in range(10):
        board = dealt(SHIPPED["new-shores"], seed, {"board": "shuffled"}).board
        assert board.terrain != drawn.terrain
        assert all(cells(board, island) == cells(drawn, island) for island in drawn.islands)
        assert_reds_keep_apart(board)


@pytest.mark.parametrize(
    "typed",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: f"```toml\n{text}```\n",
        lambda text: text.replace("  ", "\u00a0\t"),
        lambda text: text.replace("harbours", "Harbors").replace("wool", "Sheep").replace("B3.1", "b3-1"),
        lambda text: text.replace('"D4"', "“D4”"),
    ],
)
def test_a_file_as_people_type_it_gives_the_same_board(typed):
    assert dealt(typed(SHIPPED["new-shores"])).board == dealt(SHIPPED["new-shores"]).board


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"pionts": 3}, "Did you mean `points`?"),
        ({"name": " "}, "The name is empty"),
        ({"map": "wod8"}, "Did you mean `wood`?"),
        ({"map": "wood7"}, "7 is not a number for a hex"),
        ({"map": "sea " * 41}, "at most 26 by 40"),
        ({"map": "sea\n" * 27}, "at most 26 by 40"),
        ({"robber": "A1"}, "must start on land"),
        ({"harbours": [{"at": "C2.3", "trade": "any"}]}, "faces no coast"),
        ({"harbours": [{"at": "B1.11"}]}, "the pool holds 0"),
        ({"seats": {"red": has(settlements="C3.2 C3.4")}}, "next to another building"),
        ({"seats": {"red": has(hand="20 ore")}}, "The bank is 1 ore short"),
        ({"twists": {"pirat": {}}}, "Did you mean `pirate`?"),
    ],
)
def test_an_unsound_file_is_refused_with_the_fix(keys, complaint):
    with pytest.raises(rules.ScenarioError) as raised:
        rules.read_scenario(scenario_text(STRAIT, **keys))
    assert complaint in str(raised.value)


def test_set_up_needs_room_for_every_seat():
    assert check_scenario(scenario_text(ISLET, players=[2, 3])) == []  # three hexes hold seven buildings
    (problem,) = check_scenario(scenario_text(ISLET, players=[2, 4]))
    assert "4 seats place 8 settlements, but at most 7 fit" in problem.message


def test_the_points_must_be_within_reach():
    keys = ISLET | {"players": [2, 2], "deck": {"point": 1}}  # 4 cities, 3 settlements, the route and a card
    assert check_scenario(scenario_text(keys, points=14)) == []
    assert "at most 14" in check_scenario(scenario_text(keys, points=15))[0].message


def test_problems_of_both_kinds_are_named_together_but_only_unsound_files_cannot_start():
    keys = ISLET | {"points": 99}
    assert dealt(scenario_text(keys)).turn == 0
    problems = check_scenario(scenario_text(keys, harbours=[{"at": "A1.3", "trade": "any"}]))
    assert [(problem.line, problem.path) for problem in problems] == [
        (2, ("players",)),
        (3, ("points",)),
        (6, ("harbours",)),
    ]


def test_a_name_is_the_same_whether_its_accents_are_composed_or_not():
    assert rules.read_scenario(SHIPPED["classic"].replace("Classic", "I\u0302le")).name == "Île"
