"""From the weighed ways to read a reply to a decision: run it, ask, or take it as talk."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import exp
from typing import NamedTuple

from service.games.reading.meanings.meaning import MOST_OPTIONS
from service.games.reading.outlook import Option
from service.games.reading.weighing.search import Outcome, Paths
from service.games.reading.weighing.steps import STRICT, Step

SURE = 0.96  # the chance that a reading must have to run. A wrong move is far worse than a question
LEAST_UNGUESSED = 0.15  # of that chance, which rests on no guess
SURELY_TALK = 0.65
WORTH_OFFERING = 0.003
_AFTER_THE_TURN = ("plan", "post", "auto", "away", "say")


class Candidate(NamedTuple):
    commands: Option
    chance: float
    sure_chance: float  # the part that rests on no guess
    steps: Sequence[Step]  # of its likeliest path


class Decision(NamedTuple):
    commands: Option = ()
    steps: Sequence[Step] = ()  # those that were read, if only as a guess
    choices: Sequence[Option] = ()
    unclear: Step | None = None


def decided(outcomes: Mapping[Outcome, Paths]) -> Decision:
    candidates, unreadable = _candidates(outcomes)
    for each in candidates:
        is_sure = each.chance >= SURE and each.sure_chance >= LEAST_UNGUESSED
        if is_sure or (not each.commands and each.chance >= SURELY_TALK):
            return Decision(each.commands, each.steps)
    offered = [each for each in candidates if _is_worth_offering(each, candidates)][:MOST_OPTIONS]
    rivals = sorted([*candidates, *unreadable], key=lambda each: -each.chance)
    steps = next(each.steps for each in rivals if each.steps)
    return Decision((), steps, [each.commands for each in offered], _in_doubt([each.steps for each in rivals]))


def _candidates(outcomes: Mapping[Outcome, Paths]) -> tuple[list[Candidate], list[Candidate]]:
    """The likeliest first; and apart from them, those in which a clause could not be read."""
    most = max(paths.weight for paths in outcomes.values())
    total = sum(exp(paths.weight - most) for paths in outcomes.values())
    alike: defaultdict[Option, list[Candidate]] = defaultdict(list)
    unreadable: list[Candidate] = []
    for outcome, paths in outcomes.items():
        chance, steps = exp(paths.weight - most) / total, paths.best[0].steps
        found = Candidate(in_order(outcome.done, steps), chance, 0.0 if outcome.is_guess else chance, steps)
        (unreadable if outcome.is_unreadable else alike[found.commands]).append(found)
    summed = [
        same[0]._replace(chance=sum(each.chance for each in same), sure_chance=sum(each.sure_chance for each in same))
        for same in alike.values()
    ]
    return sorted(summed, key=lambda each: -each.chance), unreadable


def _is_worth_offering(candidate: Candidate, candidates: Sequence[Candidate]) -> bool:
    """One that only leaves out a part of far likelier ones is not."""
    fuller = sum(each.chance for each in candidates if set(candidate.commands) < set(each.commands))
    return bool(candidate.commands) and candidate.chance >= max(WORTH_OFFERING, fuller / 6)


def in_order(commands: Option, steps: Sequence[Step]) -> Option:
    """As written, except that a loosely worded end of the turn waits for the moves that follow it."""
    if not any(step.act == "end" and any(step.options) for step in steps):
        return commands
    at = next((at for at, action in enumerate(commands) if action.type == "end"), len(commands))
    moves = [action for action in commands[at + 1 :] if not action.type.startswith(_AFTER_THE_TURN)]
    rest = [action for action in commands[at + 1 :] if action.type.startswith(_AFTER_THE_TURN)]
    return (*commands[:at], *moves, *commands[at : at + 1], *rest)


def _in_doubt(readings: list[Sequence[Step]]) -> Step:
    """The first step that is a guess, or on which the two likeliest readings differ."""
    best, second = ({(step.request, step.options) for step in steps} for steps in [*readings, ()][:2])
    steps = [step for reading in readings for step in reading]
    for step in steps:
        is_agreed = step.act == STRICT or (step.request, step.options) in best & second
        if step.is_guess or len(step.options) > 1 or not is_agreed:
            return step
    return steps[0]
