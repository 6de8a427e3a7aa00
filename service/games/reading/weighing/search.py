"""The likely ways to read a whole reply, found clause by clause."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from math import exp, log1p
from typing import NamedTuple

from service.games.reading.outlook import Option
from service.games.reading.weighing.safeguards import must_be_read
from service.games.reading.weighing.steps import UNREADABLE, Step, Steps
from service.games.reading.weighing.weights import Weights, weight_of


class Outcome(NamedTuple):
    """What the reply comes to so far. Paths with the same outcome add their weights."""

    done: Option = ()
    is_guess: bool = False
    is_unreadable: bool = False


class Path(NamedTuple):
    weight: float = 0.0  # a logarithm, like all weights
    steps: tuple[Step, ...] = ()


@dataclass
class Paths:
    """All that lead to one outcome."""

    weight: float = float("-inf")
    best: list[Path] = field(default_factory=list)


class Beam(NamedTuple):
    """How much is kept after each clause. Training keeps more than reading does."""

    outcomes: int = 16
    margin: float = 8.0  # below the best
    paths: int = 1
    also_keeps: Callable[[Outcome], bool] = lambda outcome: False


def search(steps: Steps, weights: Weights, beam: Beam) -> dict[Outcome, Paths]:
    clauses = steps.reply.clauses
    weigh = cache(lambda evidence: weight_of(evidence, weights))
    reached: list[defaultdict[Outcome, Paths]] = [defaultdict(Paths) for _ in range(len(clauses) + 1)]
    reached[0][Outcome()] = Paths(0.0, [Path()])
    for at, clause in enumerate(clauses):
        for outcome, paths in _pruned(reached[at], beam).items():
            if clause not in steps.strict:
                as_talk = outcome._replace(is_guess=outcome.is_guess or must_be_read(steps.reply, at))
                _extend(reached[at + 1][as_talk], paths, 0.0, ())
            for step in steps.from_clause(at, outcome.done):
                weight = sum(map(weigh, step.evidence))
                for option in step.options:
                    ahead = reached[at + len(step.request.clauses)]
                    _extend(ahead[_after(outcome, step, option)], paths, weight, (step,))
    return _pruned(reached[-1], beam)


def _after(outcome: Outcome, step: Step, option: Option) -> Outcome:
    done = (*option, *outcome.done) if step.goes_first else (*outcome.done, *option)
    is_guess = outcome.is_guess or len(step.options) > 1 or (step.is_guess and bool(option))
    return Outcome(done, is_guess, outcome.is_unreadable or step.act == UNREADABLE)


def _extend(goal: Paths, paths: Paths, weight: float, steps: tuple[Step, ...]) -> None:
    low, high = sorted((goal.weight, paths.weight + weight))
    goal.weight = high + log1p(exp(low - high))
    goal.best += (Path(path.weight + weight, (*path.steps, *steps)) for path in paths.best)


def _pruned(reached: dict[Outcome, Paths], beam: Beam) -> dict[Outcome, Paths]:
    ranked = sorted(reached.items(), key=lambda each: -each[1].weight)
    least = ranked[0][1].weight - beam.margin
    kept = {
        outcome: paths
        for rank, (outcome, paths) in enumerate(ranked)
        if (rank < beam.outcomes and paths.weight >= least) or beam.also_keeps(outcome)
    }
    for paths in kept.values():
        paths.best = sorted(paths.best, key=lambda path: -path.weight)[: beam.paths]
    return kept
