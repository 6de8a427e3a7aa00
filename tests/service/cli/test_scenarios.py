import pytest
from click.testing import CliRunner

import rules
from service.cli import main
from tests.rules.scenarios.maps import LAGOON
from tests.rules.table import STRAIT, scenario_text


def scenario(*arguments):
    return CliRunner().invoke(main, ["scenario", *map(str, arguments)])


def test_list_has_a_line_for_each_shipped_scenario_with_its_slug_first():
    assert [line.split()[0] for line in scenario("list").stdout.splitlines()] == list(rules.shipped_scenarios())


def test_check_takes_a_slug_or_a_file(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(rules.shipped_scenarios()["new-shores"], "utf-16")
    by_slug, by_file = scenario("check", "new-shores"), scenario("check", file)
    assert (by_slug.exit_code, by_file.exit_code) == (0, 0) and by_slug.stdout == by_file.stdout


def test_check_names_every_problem(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(scenario_text(STRAIT, points=99, robber="A1", nmae="x"))
    result = scenario("check", file)
    assert result.exit_code == 1
    assert all(words in result.stdout for words in ("cannot be reached", "start on land", "`name`", "3 problems"))


def test_an_unknown_name_is_answered_with_the_slugs():
    result = scenario("check", "new-shore")
    assert result.exit_code == 1 and "new-shores" in result.stderr


@pytest.mark.parametrize(("name", "start"), [("map.png", b"\x89PNG"), ("map.SVG", b"<svg")])
def test_draw_writes_the_kind_of_picture_that_its_name_asks_for(tmp_path, name, start):
    assert scenario("draw", "classic", "-o", tmp_path / name).exit_code == 0
    assert start in (tmp_path / name).read_bytes()[:100]


@pytest.mark.parametrize(("name", "cause"), [("map.gif", ".png or .svg"), ("missing/map.svg", "No such file")])
def test_draw_says_why_it_cannot_write(tmp_path, name, cause):
    result = scenario("draw", "classic", "-o", tmp_path / name)
    assert result.exit_code == 1 and cause in result.stderr


def test_import_prints_toml_and_one_line_for_each_warning(tmp_path):
    file = tmp_path / "lagoon.game"
    file.write_text(f"strict-trade\nnum-bridges 3\n{LAGOON}", "utf-16")
    result = scenario("import", file)
    assert (result.exit_code, len(result.stderr.splitlines())) == (0, 2)
    assert rules.read_scenario(result.stdout_bytes).name == "Lagoon"


def test_a_refused_import_names_every_reason_and_prints_no_scenario(tmp_path):
    file = tmp_path / "lagoon.game"
    file.write_text(LAGOON.replace("players 3", "players 8").replace("settlements 5", "settlements 0"), "utf-8")
    result = scenario("import", file)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "8 seats" in result.stderr and "0 settlements" in result.stderr
