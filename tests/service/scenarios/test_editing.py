import difflib
import tomllib

import pytest

import rules
from service.base.errors import Invalid
from service.scenarios.checking import check_source
from service.scenarios.editing.edits import STARTER, edited
from service.scenarios.editing.sketch import sketch_of

HANDMADE = '''\
# Drawn on a train.
Name = 'Coves'   # for now
players = [2, 2]
points = 8
map = """
sea   sea      sea     sea
   sea   Forest8  ore5    sea
sea   sheep6   desert
"""  # north is up
harbors = [
  { at = "b2 11", trade = "ore" },  # the good one
]

[twists.Island-Bonus]  # keep
points = 1
'''


def changed_lines(before, after):
    return [line for line in difflib.ndiff(before.splitlines(), after.splitlines()) if line[0] in "+-"]


def paint(source, terrain, *hexes):
    return edited(source, {"do": "terrain", "at": list(hexes), "value": terrain})


def harbour(source, edge, trade):
    return edited(source, {"do": "harbour", "at": [edge], "value": trade})


def cells(source):
    return {hex_: str(cell) for hex_, _, cell in sketch_of(source).cells}


def test_the_map_that_a_newcomer_starts_from_is_fit_to_play():
    result = check_source(STARTER)
    assert (result.problems, result.warnings) == ([], [])


def test_painting_changes_one_cell_and_keeps_its_number_and_the_columns():
    assert paint(HANDMADE, "gold", "B2") == HANDMADE.replace("Forest8 ", "gold8   ")


def test_painting_what_is_there_changes_nothing():
    assert paint(HANDMADE, "wood", "B2") == harbour(HANDMADE, "A2.5", "ore") == HANDMADE


def test_new_land_gets_a_number_and_a_short_row_grows():
    assert cells(paint(HANDMADE, "grain", "C4")) == cells(HANDMADE) | {"C4": "grain9"}


@pytest.mark.parametrize(
    "typed",
    [
        HANDMADE.replace("\n", "\r\n"),
        "\ufeff" + HANDMADE,
        HANDMADE.replace("'Coves'", "“Coves”"),
        f"```\n{HANDMADE}```",
    ],
)
def test_a_file_as_people_type_it_is_painted_like_a_clean_one(typed):
    painted = paint(typed, "gold", "B2")
    assert cells(painted) == cells(paint(HANDMADE, "gold", "B2")) and "# north is up" in painted


def test_a_map_on_one_line_can_be_painted():
    assert cells(paint('map = "sea sea\\nsea ore5"', "wood", "B2"))["B2"] == "wood5"


def test_rows_and_columns_come_and_go_without_renaming_a_place():
    grown = edited(STARTER, {"do": "grow", "rows": 1, "columns": 1})
    assert cells(STARTER).items() < cells(grown).items() and cells(grown)["G8"] == "sea"
    assert edited(grown, {"do": "grow", "rows": -1, "columns": -1}) == STARTER


@pytest.mark.parametrize(
    "harbours", ["", 'harbours = { at = "B4.1" }\n', '[[harbours]]\nat = "B4.1"\n', 'harbors = [{at="B4.1"}]\n[pool]\n']
)
def test_a_harbour_is_set_changed_and_removed_however_the_others_are_written(harbours):
    source = STARTER + harbours
    others = {site.edge: site.trade for site in sketch_of(source).harbour_sites}
    for trade in ("dealt", "ore", "any", "dealt", None):
        source = harbour(source, "B2.11", trade)
        assert {site.edge: site.trade for site in sketch_of(source).harbour_sites} == others | {"B2.11": trade}


def test_a_new_harbour_leaves_the_others_and_their_comments():
    assert changed_lines(HANDMADE, harbour(HANDMADE, "B3.1", "any")) == ['+   { at = "B3.1", trade = "any" },']


def test_switching_a_twist_off_keeps_the_comment_above_the_next_table():
    source = f"{HANDMADE}\n# Dealt by chance\n[pool]\n"
    assert "# Dealt by chance\n[pool]" in edited(source, {"do": "twist", "name": "island_bonus", "value": False})


def test_a_value_is_set_under_the_spelling_that_the_file_has():
    after = edited(HANDMADE, {"do": "set", "path": ["twists", "island_bonus", "points"], "value": "3"})
    assert changed_lines(HANDMADE, after) == ["- points = 1", "+ points = 3"]
    assert 'Name = "A \\"B\\""   # for now' in edited(HANDMADE, {"do": "set", "path": ["name"], "value": 'A "B"'})


@pytest.mark.parametrize(
    ("path", "typed", "value"),
    [
        (["players"], "2, 4", [2, 4]),
        (["points"], "many", "many"),
        (["setup_on"], "B2 C3", ["B2", "C3"]),
        (["pool", "terrain"], "ore = 1", {"ore": 1}),
    ],
)
def test_brackets_and_quotes_may_be_left_out(path, typed, value):
    read = tomllib.loads(edited(HANDMADE, {"do": "set", "path": path, "value": typed}))
    assert (read["pool"] if path[1:] else read)[path[-1]] == value


@pytest.mark.parametrize("slug", ["wonders", "pirate-islands", "cloth-trade"])
def test_each_field_takes_back_what_it_shows(slug):
    source = rules.shipped_scenarios()[slug]
    sketch = sketch_of(source)
    for field in [*sketch.basics, *sketch.pool, *(field for twist in sketch.twists for field in twist.fields)]:
        if field.kind != "switch":
            assert edited(source, {"do": "set", "path": list(field.path), "value": field.value}) == source


@pytest.mark.parametrize(
    "edit",
    [
        {"do": "terrain", "at": ["Z9"], "value": "ore"},
        {"do": "terrain", "at": ["A1"], "value": "lava"},
        {"do": "number", "at": ["A1"], "value": 5},
        {"do": "number", "at": ["B2"], "value": 7},
        {"do": "harbour", "at": ["B2"], "value": "ore"},
        {"do": "grow", "rows": 10**9, "columns": 0},
        {"do": "set", "path": [], "value": "1"},
        {"do": "set", "path": ["pool", "terrain"], "value": "{ ore = "},
        {"do": "set", "path": ["points"], "value": "9\nbank = 3"},
        {"do": "place", "at": ["B2.12"], "value": ["robber"]},
        {"do": "place", "at": ["B2"], "value": ["twists", "pirate", "at"]},
        [],
    ],
)
def test_an_edit_that_makes_no_sense_is_refused(edit):
    with pytest.raises(Invalid):
        edited(STARTER, edit)
