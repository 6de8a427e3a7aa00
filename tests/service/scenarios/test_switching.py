import tomllib

import pytest

import rules
from rules.twists import all_twists
from service.base.errors import Invalid
from service.scenarios.checking import check_source
from service.scenarios.editing.edits import STARTER, edited
from service.scenarios.editing.sketch import sketch_of
from service.scenarios.playtest import playtest


def switched(source, name, is_on=True):
    return edited(source, {"do": "twist", "name": name, "value": is_on})


def tapped(source, path, *places):
    for place in places:
        source = edited(source, {"do": "place", "at": [place], "value": path.split(".")})
    return source


def keys_of(source, name):
    return tomllib.loads(source)["twists"][name]


@pytest.mark.parametrize("name", all_twists())
@pytest.mark.parametrize("slug", [None, "classic", "classic-large"])
def test_a_tick_gives_a_scenario_with_no_problem_and_no_warning(slug, name):
    result = check_source(switched(rules.shipped_scenarios().get(slug, STARTER), name))
    assert (result.problems, result.warnings) == ([], [])
    assert name in [twist.name for twist in result.scenario.twists]


@pytest.mark.slow
@pytest.mark.parametrize("name", all_twists())
def test_bots_finish_a_game_of_what_a_tick_gives(name):
    assert playtest(check_source(switched(STARTER, name)).scenario, games=1).stalls == 0


@pytest.mark.parametrize(
    "others", ["", "[twists.a]\n[pool]\n[twists.b]\n", "twists = { a = true }\n", "[twists]\na = true\n"]
)
@pytest.mark.parametrize("name", ["wonders", "cloth", "dice_deck"])
def test_a_twist_is_switched_on_and_off_however_the_others_are_written(others, name):
    source = STARTER + others
    on = switched(source, name)
    assert keys_of(on, name) == keys_of(switched(STARTER, name), name)
    assert {"twists": {}} | tomllib.loads(switched(on, name, False)) == {"twists": {}} | tomllib.loads(source)


def test_a_desert_border_keeps_open_the_island_that_a_desert_named():
    assert check_source(switched(STARTER + 'setup_on = ["C4"]\n', "desert_border")).scenario.setup_on == ("B3",)


def test_fog_that_is_painted_first_gets_its_pile_and_goes_with_its_twist():
    foggy = switched(edited(STARTER, {"do": "terrain", "at": ["A7", "B7"], "value": "fog"}), "fog")
    assert sum(keys_of(foggy, "fog")["terrain"].values()) == 2
    assert switched(foggy, "fog", False).strip() == STARTER.strip()


def test_a_tick_that_clashes_with_another_twist_is_refused_by_name():
    with pytest.raises(Invalid, match="“Pirate fleet” and “Pirate” do not go together"):
        switched(switched(STARTER, "pirate"), "fortresses")


@pytest.mark.parametrize(
    ("name", "words"),
    [("wonders", "3 seats share 1 wonder"), ("cloth", "The map has 1 village"), ("fog", "has no `fog` cell")],
)
def test_a_map_that_spoils_its_twist_is_accepted_with_a_warning(name, words):
    result = check_source(f"{STARTER}[twists.{name}]\n{all_twists()[name].example}")
    assert result.scenario and any(words in warning for warning in result.warnings)


def test_no_shipped_scenario_gets_a_warning():
    assert [slug for slug, source in rules.shipped_scenarios().items() if check_source(source).warnings] == []


def test_each_twist_has_a_summary():
    assert [name for name, twist in all_twists().items() if not twist.summary] == []


@pytest.mark.parametrize("slug", ["wonders", "pirate-islands-large", "cloth-trade", "forgotten-tribe", "greater-catan"])
def test_every_place_that_a_twist_names_is_drawn(slug):
    source = rules.shipped_scenarios()[slug]
    scenario = rules.read_scenario(source)
    drawn = {pin.point for layer in sketch_of(source).layers for pin in layer.pins}
    named = {scenario.drawn.grid.points[place] for twist in scenario.twists for place in twist.named_places()}
    assert named and named <= drawn


def test_a_tap_adds_a_place_and_a_tap_on_any_of_its_names_takes_it_off():
    source = tapped(STARTER + "[twists.cloth]\n", "twists.cloth.villages", "A6.4", "F1.6")
    villages = keys_of(tapped(source, "twists.cloth.villages", "B6.12"), "cloth")["villages"]
    assert villages == [{"at": "F1.6", "number": 9}]


def test_a_key_with_one_place_is_moved_and_emptied():
    assert tomllib.loads(tapped(STARTER, "robber", "B2", "B3"))["robber"] == "B3"
    assert tapped(STARTER, "robber", "B2", "B2") == STARTER


def test_a_hex_joins_a_ring_between_its_neighbours():
    source = tapped(STARTER + '[twists.fleet]\npath = ["A6", "A7", "B6"]\n', "twists.fleet.path", "B7")
    assert keys_of(source, "fleet")["path"] == ["A6", "A7", "B7", "B6"]


def test_a_lane_is_drawn_for_a_new_seat_and_a_site_for_a_wonder():
    source = switched(switched(STARTER, "fortresses"), "wonders").replace("[2, 3]", "[2, 4]")
    source = tapped(source, "twists.fortresses.orange.lane", "F4.3", "F5.7", "F4.1")
    source = tapped(source, "twists.wonders.wall.needs.sites", "B2.12")
    assert keys_of(source, "fortresses")["orange"] == {"lane": ["F4.1", "F4.3", "F5.7"]}
    assert keys_of(source, "wonders")["wall"]["needs"] == {"points": 5, "sites": ["B2.12"]}
