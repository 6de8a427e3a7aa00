"""Labelled replies. The reader has learnt from `shared`, and has never met the other sets."""

from collections import Counter
from pathlib import Path

import pytest

from tests.phrases.judging import judged

FILES = sorted(Path(__file__).parent.glob("*/*.toml"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}-{file.stem}")
def test_no_reply_is_read_wrongly_and_nearly_all_are_understood(file):
    verdicts = [(verdict, case.text) for case, verdict, _ in judged(file)]
    counts = Counter(verdict for verdict, _ in verdicts)
    assert [text for verdict, text in verdicts if verdict == "wrong"] == []
    assert counts["right"] / counts.total() >= (0.97 if file.parent.name == "shared" else 0.9)
    assert counts["missed"] / counts.total() <= 0.03
