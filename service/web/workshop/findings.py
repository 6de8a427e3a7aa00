"""Where on the editor's page each finding of the check is shown."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rules.frame.options import Problem, plain_word
from service.scenarios.checking import CheckResult
from service.scenarios.editing.sketch import Sketch

MOST_FINDINGS = 30

_ON_THE_MAP = ("map", "harbours")


class Finding(NamedTuple):
    problem: Problem
    is_warning: bool


def findings_of(result: CheckResult) -> list[Finding]:
    found = [Finding(each, False) for each in result.problems] + [Finding(each, True) for each in result.remarks]
    return found[:MOST_FINDINGS]


def by_control(findings: Sequence[Finding], sketch: Sketch) -> dict[str, list[Finding]]:
    """By the path, joined with dots, of the field, twist or map that each is about."""
    fields = [*sketch.basics, *sketch.pool, *(field for twist in sketch.twists for field in twist.fields)]
    controls = {field.path: ".".join(field.path) for field in fields}
    controls |= {("twists", twist.name): f"twists.{twist.name}" for twist in sketch.twists}
    controls |= {(key,): "map" for key in _ON_THE_MAP}
    placed = defaultdict(list)
    for finding in findings:
        path = tuple(map(plain_word, finding.problem.path))
        nearest = next((path[:size] for size in range(len(path), 0, -1) if path[:size] in controls), None)
        if nearest:
            placed[controls[nearest]].append(finding)
    return placed
