"""Learning the reader's weights, from one small file."""

from pathlib import Path

import pytest

from service.games.reading.weighing.weights import weights_from
from tests.phrases.judging import judged
from training.reader import learn

pytestmark = pytest.mark.slow

FILE = Path(__file__).parent / "shared" / "en.toml"


def test_weights_learnt_from_nothing_read_most_of_their_replies(monkeypatch):
    def right_with(weights):
        monkeypatch.setattr("service.games.reading.reader.learnt_weights", lambda: weights)
        return sum(verdict == "right" for _, verdict, _ in judged(FILE))

    assert right_with(weights_from(learn([FILE], {}))) > right_with({}) + 30
