"""Each shipped scenario is held to the make-up of the printed one, on a map of our own."""

from collections import Counter
from functools import cache
from itertools import combinations

import pytest

import rules
from rules.board.board import NUMBERS, RED_NUMBERS
from rules.scenarios.playability import check_scenario

TERRAINS = ("wood", "brick", "wool", "grain", "ore", "gold", "desert")

# The slug; land, in the order of TERRAINS; the tokens 2 to 6, 8 to 12; 2:1 + 3:1 harbours; hexes of each island.
TABLE = """
classic                  | 4 3 4 4 3 0 1      | 1 2 2 2 2, 2 2 2 2 1 | 5+4 | 19
classic-large            | 6 5 6 6 5 0 2      | 2 3 3 3 3, 3 3 3 3 2 | 6+5 | 30
new-shores               | 5 5 5 5 5 2 1      | 2 3 3 3 3, 3 3 3 3 1 | 5+4 | 19 5 2 2
new-shores-large         | 7 7 7 7 7 3 2      | 3 4 4 4 4, 4 4 4 4 3 | 6+5 | 30 3 3 2 2
four-islands             | 5 4 5 5 4 0 0      | 1 2 3 3 2, 2 3 3 3 1 | 5+4 | 8 7 4 4
six-islands              | 7 6 7 6 6 0 0      | 2 3 4 4 4, 3 4 4 2 2 | 6+5 | 6 6 5 5 5 5
fog-islands              | 4 3 4 3 3 0 0      | 1 2 2 2 2, 2 2 2 1 1 | 5+4 | 10 7
fog-islands-large        | 5 5 5 5 4 0 0      | 1 2 3 2 3, 3 3 3 2 2 | 6+5 | 12 12
through-the-desert       | 5 5 5 5 5 2 3      | 1 3 3 3 3, 3 3 3 3 2 | 5+4 | 17 3 3 2 2
through-the-desert-large | 7 7 7 7 7 3 5      | 3 4 4 4 4, 4 4 4 4 3 | 6+5 | 21 5 4 4 2 1 1
forgotten-tribe          | 4 3 4 4 3 0 12     | 1 2 2 2 2, 2 2 2 2 1 | 5+1 | 18 3 3 2 2 1 1
forgotten-tribe-large    | 7 6 5 6 5 0 12     | 1 4 4 4 3, 3 3 3 3 1 | 5+3 | 29 2 2 2 2 2 2
cloth-trade              | 4 3 4 5 4 0 4      | 2 2 2 2 2, 2 2 2 2 2 | 5+4 | 10 10 1 1 1 1
cloth-trade-large        | 6 4 5 6 5 0 6      | 2 4 2 2 3, 3 2 2 4 2 | 6+5 | 13 13 1 1 1 1 1 1
pirate-islands           | 5 3 4 5 5 2 6      | 1 2 3 3 3, 3 3 3 2 1 | 5+3 | 17 4 4 2 2 1
pirate-islands-large     | 6 4 6 5 7 4 5      | 1 4 4 4 4, 4 3 3 4 1 | 5+4 | 24 3 3 1 1 1 1 1 1 1
wonders                  | 5 5 5 5 5 2 3      | 2 3 3 3 3, 3 3 3 3 1 | 5+4 | 25 3 2
wonders-large            | 7 6 7 6 6 3 4      | 2 3 4 4 4, 4 4 4 4 2 | 6+5 | 35 2 1 1
new-world                | 5 4 5 5 4 0 0      | 1 3 3 3 2, 2 3 3 2 1 | 5+5 |
new-world-large          | 7 7 7 7 7 4 3      | 2 3 4 5 5, 5 5 4 4 2 | 6+5 |
greater-catan            | 8 6 8 8 6 0 1      | 1 2 2 2 2, 2 2 2 2 1 | 5+4 | 19 6 4 4 2 1 1
greater-catan-large      | 10 9 10 10 9 0 2   | 2 3 3 3 3, 3 3 3 3 2 | 5+6 | 30 12 4 4
oceans                   | 3 3 3 3 3 2 0      | 1 2 2 1 2, 2 2 2 2 1 | 5+4 | 15 1 1
into-the-desert          | 5 5 5 5 4 2 4      | 2 2 3 3 3, 3 3 3 3 1 | 5+4 | 15 4 4 2 1
great-crossing           | 4 4 5 5 4 0 0      | 2 2 2 3 2, 2 3 2 2 2 | 5+6 | 11 11
great-crossing-large     | 6 6 6 6 6 0 0      | 2 2 4 4 3, 3 4 4 2 2 | 5+5 | 15 15
"""
MAKE_UP = {slug: facts for slug, *facts in (map(str.strip, row.split("|")) for row in TABLE.strip().splitlines())}

UNDER_THE_FOG = {  # land, tokens, sea
    "fog-islands": ("1 2 1 2 2 2 0", "0 1 1 1 1, 1 1 1 2 1", 2),
    "fog-islands-large": ("2 2 2 2 3 3 1", "2 2 1 2 1, 1 1 1 2 1", 3),
    "oceans": ("1 1 2 2 1 0 1", "0 1 1 2 1, 0 1 1 0 0", 14),
}

RULES = {  # points, island bonus, other twists
    "classic": (10, None, ""),
    "new-shores": (14, 2, "pirate"),
    "four-islands": (13, 2, "pirate"),
    "six-islands": (13, 2, "pirate"),
    "fog-islands": (12, None, "pirate fog"),
    "through-the-desert": (14, 2, "pirate desert_border"),
    "forgotten-tribe": (13, None, "pirate barren gifts"),
    "cloth-trade": (14, None, "pirate barren cloth awards"),
    "pirate-islands": (10, None, "fleet fortresses awards"),
    "wonders": (10, 1, "wonders no_setup"),
    "new-world": (12, 1, "pirate free_harbours"),
    "greater-catan": (18, None, "pirate number_bag"),
    "oceans": (12, None, "pirate fog"),
    "into-the-desert": (12, 1, "pirate desert_border"),
    "great-crossing": (13, None, "pirate crossings"),
}

every_scenario = pytest.mark.parametrize("slug", MAKE_UP)


@cache
def scenario_of(slug):
    return rules.read_scenario(rules.shipped_scenarios()[slug])


@cache
def board_of(slug):
    scenario = scenario_of(slug)
    return rules.new_game(scenario, scenario.players[1], b"make-up").board


def twist_of(slug, name):
    return next((twist for twist in scenario_of(slug).twists if twist.name == name), None)


def figures(text):
    return [int(figure) for figure in text.replace(",", " ").replace("+", " ").split()]


def tally(things, kinds):
    counts = Counter(things)
    return [counts[kind] for kind in kinds]


def test_the_table_lists_every_shipped_scenario():
    assert set(MAKE_UP) == set(rules.shipped_scenarios())


@every_scenario
def test_the_file_passes_the_check(slug):
    assert check_scenario(rules.shipped_scenarios()[slug]) == []


@every_scenario
def test_seats_points_and_twists_are_as_printed(slug):
    scenario, (points, bonus, twists) = scenario_of(slug), RULES[slug.removesuffix("-large")]
    assert scenario.players == ((5, 6) if slug.endswith("-large") or slug == "six-islands" else (2, 4))
    assert scenario.points == points
    assert getattr(twist_of(slug, "island_bonus"), "points_each", None) == bonus
    assert {twist.name for twist in scenario.twists} - {"island_bonus"} == set(twists.split())


@every_scenario
def test_land_numbers_harbours_and_islands_are_as_printed(slug):
    land, numbers, harbours, islands = map(figures, MAKE_UP[slug])
    scenario, board = scenario_of(slug), board_of(slug)
    assert tally(board.terrain.values(), TERRAINS) == land
    assert tally(board.numbers.values(), NUMBERS) == numbers
    assert tally(scenario.pool.harbours, (*rules.RESOURCES, "any")) == [1, 1, harbours[0] - 4, 1, 1, harbours[1]]
    gifts = twist_of(slug, "gifts")
    assert len(gifts.harbours if gifts else board.harbours) == sum(harbours)
    if "sea" not in scenario.pool.terrain:
        assert sorted(map(len, board.islands), reverse=True) == islands


@pytest.mark.parametrize("slug", UNDER_THE_FOG)
def test_the_fog_hides_what_is_printed_and_touches_no_home_island(slug):
    land, numbers, sea = UNDER_THE_FOG[slug]
    fog, board = twist_of(slug, "fog"), board_of(slug)
    hexes = [hex_ for hex_, terrain in board.terrain.items() if terrain == "fog"]
    assert tally(fog.terrain, (*TERRAINS, "sea")) == [*figures(land), sea]
    assert tally(fog.numbers, NUMBERS) == figures(numbers)
    assert len(hexes) == len(fog.terrain)
    assert all(board.grid.next_hexes[hex_].isdisjoint(scenario_of(slug).setup_hexes(board)) for hex_ in hexes)


@every_scenario
def test_sixes_and_eights_lie_apart_and_off_gold(slug):
    board = board_of(slug)
    reds = [hex_ for hex_, number in board.numbers.items() if number in RED_NUMBERS]
    assert not [pair for pair in combinations(reds, 2) if pair[0] in board.grid.next_hexes[pair[1]]]
    assert "gold" not in {board.terrain[hex_] for hex_ in reds}


@every_scenario
def test_harbours_share_no_corner_and_lie_where_seats_may_start(slug):
    board = board_of(slug)
    assert len(board.grid.ends_of(board.harbours)) == 2 * len(board.harbours)
    assert set(board.harbours) <= board.grid.edges_around(scenario_of(slug).setup_hexes(board))


@pytest.mark.parametrize("slug", [slug for slug in MAKE_UP if not slug.startswith("new-world")])
def test_no_seat_starts_on_gold_and_the_robber_starts_on_a_desert_or_else_a_12(slug):
    scenario, board = scenario_of(slug), board_of(slug)
    assert "gold" not in {board.terrain[hex_] for hex_ in scenario.setup_hexes(board)}
    if scenario.has_robber:
        robber = rules.new_game(scenario, scenario.players[1], b"make-up").robber
        has_desert = "desert" in board.terrain.values()
        assert board.terrain[robber] == "desert" if has_desert else board.numbers[robber] == 12


@pytest.mark.parametrize(("slug", "counts"), [("forgotten-tribe", [8, 4, 6]), ("forgotten-tribe-large", [10, 6, 8])])
def test_the_gifts_lie_on_coasts_that_face_away_from_home(slug, counts):
    gifts, board = twist_of(slug, "gifts"), board_of(slug)
    assert [len(gifts.point_edges), len(gifts.cards), len(gifts.harbours)] == counts
    home_waters = board.grid.hexes_beside(board.grid.edges_around(scenario_of(slug).setup_hexes(board)))
    assert set(gifts.named_places()) <= board.coasts - board.grid.edges_around(home_waters)


@pytest.mark.parametrize(
    ("slug", "numbers"), [("cloth-trade", "3 4 5 6 8 9 10 11"), ("cloth-trade-large", "2 4 4 5 5 6 8 9 9 10 10 12")]
)
def test_each_islet_has_a_village_at_its_top_and_its_bottom(slug, numbers):
    villages, grid = twist_of(slug, "cloth").villages, board_of(slug).grid
    corners = {
        grid.place(f"{islet}.{hour}", "corner") for islet in twist_of(slug, "barren").islands for hour in (12, 6)
    }
    assert {village.at for village in villages} == corners
    assert sorted(village.number for village in villages) == figures(numbers)


@pytest.mark.parametrize(("slug", "length"), [("pirate-islands", 9), ("pirate-islands-large", 10)])
def test_all_lanes_are_alike(slug, length):
    board, path = board_of(slug), set(twist_of(slug, "fleet").path)

    def yields(corner):
        hexes = board.numbers.keys() & board.grid.hexes_at[corner]
        return {f"{board.terrain[hex_]}{board.numbers[hex_]}" for hex_ in hexes}

    for lane in twist_of(slug, "fortresses").lanes.values():
        corners = lane.corners(board.grid)
        assert (len(lane.lane), corners.index(lane.beachhead)) == (length, 6)
        assert len(path.intersection(board.grid.hexes_at[corners[0]])) == 2
        assert yields(lane.beachhead) in ({"ore6"}, {"ore8"})
        assert yields(lane.fortress) in ({"gold3"}, {"gold11"}, {"grain4"}, {"grain10"})


@pytest.mark.parametrize(("slug", "straits"), [("wonders", ["bridge"]), ("wonders-large", ["bridge", "lighthouse"])])
def test_the_wall_stands_at_the_desert_and_the_other_sites_face_each_other_over_a_strait(slug, straits):
    wonders, board = twist_of(slug, "wonders").wonders, board_of(slug)
    grid, closed = board.grid, set(twist_of(slug, "no_setup").corners)
    wall = wonders["wall"].needs.sites
    assert len(wall) == 5 and closed >= set(wall)
    for site in wall:
        numbers = [board.numbers.get(hex_) for hex_ in grid.hexes_at[site] if hex_ in board.land]
        assert len(numbers) == 3 and numbers.count(None) == 1 and RED_NUMBERS.isdisjoint(numbers)
    for name in straits:
        near, far = wonders[name].needs.sites
        (strait,) = grid.edges_at[near] & grid.edges_at[far]
        assert strait not in board.road_edges
        assert closed >= grid.next_corners[near] | grid.next_corners[far]
