import json

import pytest
from click.testing import CliRunner

from service.cli import main
from tests.rules.language.test_records import played_record
from tests.rules.table import STRAIT, scenario_text


def seapost(command, record, *options):
    text = record if isinstance(record, str) else json.dumps(record)
    return CliRunner().invoke(main, [command, "-", *options], input=text)


def test_replay_prints_a_line_for_each_move_and_goes_on_after_a_refusal():
    moves = ["red: end", "red: roll => 1 1"]
    record = {"format": 1, "scenario": scenario_text(STRAIT), "seats": ["red", "blue"], "moves": moves}
    result = seapost("replay", record, "--each")
    refused, rolled = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 1 and refused["refused"]["code"] == "roll_first"
    assert (rolled["move"], rolled["refused"], rolled["legal"]) == (moves[1], None, {"red": ["end"]})
    assert "hand" in rolled["position"]["seats"]["blue"]


def test_replay_sums_a_game_up():
    result = seapost("replay", played_record(moves=30)[0])
    assert result.exit_code == 0 and result.stdout.startswith("30 moves, 0 refused.")


def test_verify_passes_a_true_record_and_fails_on_another_commitment():
    record, _ = played_record(moves=30)
    assert seapost("verify", record, "--commitment", record["commitment"]).exit_code == 0
    result = seapost("verify", record, "--commitment", "ab" * 32)
    assert result.exit_code == 1 and result.stdout.startswith("Not verified.")


@pytest.mark.parametrize("command", ["replay", "verify"])
@pytest.mark.parametrize(("text", "cause"), [("", "not valid JSON"), ("[]", "a JSON object"), ("{}", "`scenario`")])
def test_a_file_that_is_no_record_is_refused_with_the_cause(command, text, cause):
    result = seapost(command, text)
    assert result.exit_code == 1 and cause in result.stderr


def test_a_broken_scenario_is_named_as_the_records(tmp_path):
    (tmp_path / "record.json").write_text(json.dumps({"format": 1, "chance": 1, "scenario": "name = "}))
    result = CliRunner().invoke(main, ["replay", str(tmp_path / "record.json")])
    assert result.exit_code == 1 and "The record's `scenario` cannot be read" in result.stderr
