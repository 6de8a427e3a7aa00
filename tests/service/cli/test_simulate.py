"""`seapost simulate`."""

import json

import pytest
from click.testing import CliRunner

from rules import shipped_scenarios
from service.cli import main


def seapost(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def totals_of(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.output.splitlines()[-1])


def test_the_totals_match_records_that_replay_and_verify(tmp_path):
    folder = tmp_path / "new" / "records"
    totals = totals_of(seapost("simulate", "classic", "--players", 3, "--games", 2, "--seed", 1, "--records", folder))
    files = list(folder.glob("*.json"))
    assert list(totals) == ["games", "finished", "actions", "turns", "offers", "trades", "seconds", "wins"]
    written = "".join(file.read_text() for file in files)
    assert totals["offers"] == written.count(" offer ") > totals["trades"] == written.count(" accept ") > 0
    assert totals["games"] == totals["finished"] == sum(totals["wins"].values()) == len(files) == 2
    assert list(totals["wins"]) == ["red", "blue", "white"]
    assert totals["actions"] == sum(len(json.loads(file.read_text())["moves"]) for file in files)
    for file in files:
        replayed = seapost("replay", file)
        assert replayed.exit_code == 0 and " won." in replayed.output
        assert seapost("verify", file).exit_code == 0


def test_a_file_plays_as_its_slug_does_with_bots_in_seat_order(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(shipped_scenarios()["classic"])
    by_slug = totals_of(seapost("simulate", "classic", "--games", 1, "--seed", 3, "--bots", "random,strong"))
    by_file = totals_of(seapost("simulate", file, "--games", 1, "--seed", 3, "--bots", " Random, STRONG,"))
    assert by_slug["wins"] == {"red": 0, "blue": 1}
    assert by_file | {"seconds": 0} == by_slug | {"seconds": 0}


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["atlantis"], "neither a file nor one of"),
        (["."], "cannot be read"),
        ([__file__], "cannot be played"),
        (["classic", "--players", 9], "players, not 9"),
        (["classic", "--games", 0], "--games"),
        (["classic", "--option", "points"], "KEY=VALUE"),
        (["classic", "--option", "pionts=5"], "Did you mean `points`?"),
        (["classic", "--option", "points=5", "--option", "points=6"], "given twice"),
        (["classic", "--bots", "clever"], "no bot called clever"),
        (["classic", "--players", 2, "--bots", "random,random,random"], "only 2 seats"),
        (["classic", "--records", f"{__file__}/inside"], "cannot be written"),
    ],
)
def test_bad_input_is_named(arguments, complaint):
    result = seapost("simulate", *arguments)
    assert result.exit_code != 0
    assert complaint in result.output
