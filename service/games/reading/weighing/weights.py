"""The learnt weights. `python -m training.reader` writes their file."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from itertools import repeat

from service.games.reading.meanings.meaning import Evidence

Weights = Mapping[str, Mapping[str, float]]  # by role, and then by feature

FILE = files("service.games.reading.weighing").joinpath("weights.tsv")


@cache
def learnt_weights() -> Weights:
    return weights_from(FILE.read_text("utf-8").splitlines())


def weights_from(lines: Iterable[str]) -> Weights:
    """A line is a feature, and then its weight in each role, in hundredths: `maybe<tab>used -212<tab>pick 31`."""
    weights: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for line in lines:
        feature, *in_roles = line.split("\t")
        for role, weight in map(str.split, in_roles):
            weights[role][feature] = int(weight) / 100
    return dict(weights)


def weight_of(evidence: Evidence, weights: Weights) -> float:
    return sum(map(weights.get(evidence.role, {}).get, evidence.features, repeat(0.0)))
