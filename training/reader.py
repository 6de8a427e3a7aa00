"""Learn the weights of the reader of plain words from `training/replies`: `python -m training.reader`.

It starts from no weights, and takes about eight minutes on two cores. With `--go-on` it starts from the shipped ones
and makes only the last pass.
"""

import argparse
import re
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path

import numpy as np

from service.games.reading.weighing.weights import FILE, Weights, learnt_weights, weights_from
from training.examples import examples_in
from training.fitting import Problem

REPLIES = Path(__file__).parent / "replies"
SHARED = Path(__file__).parent.parent / "tests" / "phrases" / "shared"
PASSES = (12, 5, 1)  # each reads every nth file, and finds its paths with the weights of the pass before
BATCHES = 8
ROUNDS = 100
LEAST_USES = 2
LEAST_WEIGHT = 0.04
SPREAD, SPREAD_OF_CONTEXT = 1.2, 0.5
_CONTEXT = re.compile(r"(..:)?(sentence|previous|next|later):")


def learn(files: list[Path], weights: Weights) -> list[str]:
    """One pass. Returns the lines of the weights' file."""
    with ProcessPoolExecutor() as pool:
        batches = [files[start::BATCHES] for start in range(min(BATCHES, len(files)))]
        problem = Problem(list(pool.map(examples_in, batches, repeat(weights))))
    problem.keep(problem.uses() >= LEAST_USES)
    spreads = np.array([SPREAD_OF_CONTEXT if _CONTEXT.match(feature) else SPREAD for _, feature in problem.names])
    start = np.array([weights.get(role, {}).get(feature, 0.0) for role, feature in problem.names])
    fitted = problem.fitted(start, spreads, ROUNDS)
    is_kept = abs(fitted) >= LEAST_WEIGHT
    problem.keep(is_kept)
    refitted = problem.fitted(fitted[is_kept], spreads[is_kept], ROUNDS // 2)
    print(f"{problem.reply.max() + 1:,} examples, {len(refitted):,} weights", flush=True)
    by_feature = defaultdict(list)
    for (role, feature), weight in zip(problem.names, refitted, strict=True):
        by_feature[feature].append(f"{role} {round(100 * weight)}")
    return ["\t".join([feature, *by_feature[feature]]) for feature in sorted(by_feature)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--go-on", action="store_true")
    goes_on = parser.parse_args().go_on
    files = sorted([*REPLIES.glob("*/*.toml"), *SHARED.glob("*.toml")], key=lambda file: (file.name, file.parent.name))
    weights = learnt_weights() if goes_on else {}
    for every in PASSES[-1:] if goes_on else PASSES:
        lines = learn(files[::every], weights)
        weights = weights_from(lines)
    Path(str(FILE)).write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
