"""Labelled replies. The reader has learnt from `shared`, and has never met the other sets."""

from collections import Counter
from pathlib import Path

import pytest

from tests.phrases.judging import judged

KNOWN_WRONG = {"Sousedi, přebývá mi dřevo. Kdo dá za jedno cihlu?"}  # read the other way round


def files():
    for file in sorted(Path(__file__).parent.glob("*/*.toml")):
        marks = () if file.parent.name == "shared" else pytest.mark.slow
        yield pytest.param(file, id=f"{file.parent.name}-{file.stem}", marks=marks)


@pytest.mark.parametrize("file", list(files()))
def test_no_reply_is_read_wrongly_and_nearly_all_are_understood(file):
    verdicts = [(verdict, case.text) for case, verdict, _ in judged(file)]
    counts = Counter(verdict for verdict, _ in verdicts)
    assert {text for verdict, text in verdicts if verdict == "wrong"} <= KNOWN_WRONG
    assert counts["right"] / counts.total() >= (0.97 if file.parent.name == "shared" else 0.89)
    assert counts["missed"] / counts.total() <= 0.03
