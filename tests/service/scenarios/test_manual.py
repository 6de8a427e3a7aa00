"""The worked example of docs/writing-scenarios.md, run as the page has it."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from service.cli import main

PAGE = (Path(__file__).parents[3] / "docs" / "writing-scenarios.md").read_text("utf-8")


def blocks(language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL))


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "gull-rock.toml"


@pytest.mark.slow
def test_the_example_passes_every_command_on_the_page(file):
    file.write_text(blocks("toml"))
    results = [CliRunner().invoke(main, shlex.split(line)[1:]) for line in blocks("sh").splitlines()]
    output = "".join(result.output for result in results)
    assert [result.exit_code for result in results] == [0] * 4, output
    assert "warning" not in output and "played 3 games" in output and "Stalls: 0." in output


def test_the_mistake_on_the_page_gets_the_message_on_the_page(file):
    file.write_text(blocks("toml").replace("B2.11", "B2.3"))
    assert CliRunner().invoke(main, ["scenario", "check", file.name]).output.startswith(blocks("text"))
