"""Labelled replies. Each folder is a set, with a file for each language."""

from collections import Counter
from pathlib import Path

import pytest

from tests.phrases.judging import judged

FILES = sorted(Path(__file__).parent.glob("*/*.toml"))
LEAST_RIGHT = {"shared": 0.97}
USUAL_LEAST_RIGHT = 0.9


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}-{file.stem}")
def test_no_reply_is_read_wrongly_and_nearly_all_are_understood(file):
    verdicts = [(verdict, case["text"]) for _, case, verdict, _ in judged(file)]
    counts = Counter(verdict for verdict, _ in verdicts)
    assert [text for verdict, text in verdicts if verdict == "wrong"] == []
    assert counts["right"] >= LEAST_RIGHT.get(file.parent.name, USUAL_LEAST_RIGHT) * len(verdicts)
    assert counts["right"] + counts["asked"] >= 0.97 * len(verdicts)
