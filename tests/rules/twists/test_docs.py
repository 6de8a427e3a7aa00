import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from rules.frame.options import options_of
from rules.twists import all_twists

ROOT = Path(__file__).parents[3]

# Twists are found once in a process, so the example gets a process of its own, with one more folder to look in.
PLAY = """
import json, sys
import rules.twists
rules.twists.__path__.append(sys.argv[1])
rules.twists.all_twists.cache_clear()
from tests.rules.invariants import play_checked

record = rules.read_record(sys.stdin.read())
steps = list(rules.replay(record))
play_checked(record.scenario, 2, seed=1, most_moves=40)
position = rules.position(rules.view_for(steps[-1].state, None))
print(json.dumps({"refused": [step.refusal and step.refusal.code for step in steps], **position}))
"""


def test_the_worked_example_plays_as_its_page_says(tmp_path):
    page = (ROOT / "docs" / "writing-twists.md").read_text("utf-8")
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL))
    (tmp_path / "wrecks.py").write_text(blocks["python"], "utf-8")
    record = {"scenario": blocks["toml"], "seats": ["red", "blue"], "moves": blocks["text"].splitlines()}
    command = [sys.executable, "-c", PLAY, str(tmp_path)]
    done = subprocess.run(command, input=json.dumps(record), capture_output=True, text=True, cwd=ROOT, check=False)
    assert done.returncode == 0, done.stderr
    result = json.loads(done.stdout)
    assert result["refused"] == [None, "wreck", None, None]
    assert (result["seats"]["red"]["points"], result["twists"]["wrecks"]["finds"]) == (2, {"red": 1, "blue": 0})


@pytest.mark.parametrize("name", all_twists())
def test_the_reference_has_each_twist_with_its_keys(name):
    page = (ROOT / "docs" / "twists.md").read_text("utf-8")
    entry = re.search(rf"^## `{name}`\n(?s:.*?)^## |^\| `{name}` \|.*", page, re.MULTILINE)[0]
    assert [key for key in options_of(all_twists()[name]) if key != "*" and f"`{key}" not in entry] == []
