"""The learnt function from a seat's features to its score: a weighted sum, and one small hidden layer."""

import json
import math
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from operator import add, mul

from rules.bots.master.features import Features

WEIGHTS_FILE = files("rules.bots.master") / "weights.json"
OUTPUT = "output"


class Network:
    """`weights` has a row for each feature: its weight in the plain sum, then in each hidden unit.

    The row `output` weighs those sums in turn.
    """

    def __init__(self, weights: Mapping[str, Sequence[float]]) -> None:
        self._weights = weights
        self._plain, *self._hidden = weights[OUTPUT]
        self._columns: dict[tuple[str, ...], list[tuple[float, ...]]] = {}

    def sums(self, features: Features) -> list[float]:
        """What some of the features add to each sum."""
        names, values = tuple(features), list(map(float, features.values()))
        if names not in self._columns:
            self._columns[names] = list(zip(*(self._weights[name] for name in names), strict=True))
        return [sum(map(mul, values, column)) for column in self._columns[names]]

    def score(self, some_sums: list[float], other_sums: list[float]) -> float:
        plain, *hidden = map(add, some_sums, other_sums)
        score: float = self._plain * plain + sum(map(mul, self._hidden, map(math.tanh, hidden)))
        return score


@cache
def learnt_network() -> Network:
    return Network(json.loads(WEIGHTS_FILE.read_text("utf-8")))
