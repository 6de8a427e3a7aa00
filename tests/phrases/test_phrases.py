"""Labelled replies. Each folder is a set, with a file for each language."""

import tomllib
from collections import Counter
from pathlib import Path

import pytest

from tests.phrases.judging import judged

HERE = Path(__file__).parent
SHORTFALLS = tomllib.loads((HERE / "shortfalls.toml").read_text("utf-8"))


@pytest.mark.parametrize("file", sorted(HERE.glob("*/*.toml")), ids=lambda file: f"{file.parent.name}-{file.stem}")
def test_no_reply_is_read_wrongly_and_no_fewer_are_understood(file):
    verdicts = [(verdict, case["text"]) for _, case, verdict, _ in judged(file)]
    counts, allowed = Counter(verdict for verdict, _ in verdicts), SHORTFALLS[file.parent.name][file.stem]
    assert [text for verdict, text in verdicts if verdict == "wrong"] == []
    assert counts["missed"] <= allowed["missed"]
    assert counts["missed"] + counts["asked"] <= allowed["missed"] + allowed["asked"]
