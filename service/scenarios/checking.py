"""Whether a scenario is fit to play. It needs no database."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import rules
from rules.actions.setup import PlaceSettlement
from rules.board.bounded_cache import MB, bounded_cache
from rules.frame.limits import passing
from rules.frame.options import Problem
from rules.frame.twist import twists_of
from rules.scenarios.locating import with_lines
from rules.scenarios.pioneers.conversion import import_pioneers
from rules.scenarios.pioneers.reading import is_pioneers
from rules.scenarios.playability import check_scenario
from rules.scenarios.remarks import remarks_on, spare_in_pool
from rules.scenarios.setup_space import space_faults
from rules.state.scenario import bytes_held_by
from service.base.errors import Invalid
from service.base.thinking import thinking

FORMATS = ("toml", "pioneers")


@dataclass(frozen=True)
class CheckResult:
    scenario: rules.Scenario | None  # None if there are problems
    problems: list[Problem]
    warnings: list[str]
    remarks: Sequence[Problem] = ()  # the warnings that have a place in the text

    def fit_scenario(self) -> rules.Scenario:
        """The scenario, or a failure that names every problem."""
        if self.scenario is None:
            raise Invalid("bad_scenario", "\n".join(map(str, self.problems)), problems=self.problems_as_json())
        return self.scenario

    def problems_as_json(self) -> list[dict[str, Any]]:
        return [{"line": each.line, "key": ".".join(each.path), "message": each.message} for each in self.problems]


def check_file(text: str, file_format: str | None = None) -> CheckResult:
    """A scenario file or a Pioneers map. Without a format, the text itself tells which."""
    if not (file_format == "pioneers" if file_format else is_pioneers(text)):
        return check_source(text)
    try:
        imported = import_pioneers(text)
    except rules.ScenarioError as error:
        return CheckResult(None, error.problems, [])
    result = check_source(imported.source)
    problems = [problem._replace(line=None) for problem in result.problems]  # they are lines of the conversion
    return CheckResult(result.scenario, problems, imported.warnings + result.warnings)


@thinking()
def check_source(source: str, options: Mapping[str, Any] | None = None) -> CheckResult:
    if problems := check_scenario(source, options):
        return CheckResult(None, problems, [])
    return _after_a_trial_start(rules.read_scenario(source, options))


@bounded_cache(32 * MB, lambda result, scenario: bytes_held_by(scenario))
def _after_a_trial_start(scenario: rules.Scenario) -> CheckResult:
    """Only a game that has begun shows the dealt coasts, and the corners that twists close."""
    state = rules.new_game(scenario, scenario.players[1], b"trial")
    sites = passing(PlaceSettlement().limits(state, state.seats[0]))
    problems = with_lines(space_faults(scenario, sites), scenario.source)
    warnings = with_lines([*remarks_on(scenario), *_spare_harbours(state)], scenario.source)
    return CheckResult(None if problems else scenario, problems, list(map(str, warnings)), warnings)


def _spare_harbours(state: rules.State) -> Iterator[Problem]:
    of_twists = {decision.kind for twist in twists_of(state.scenario) for decision in twist.decisions}
    if not state.winner and state.task.kind not in of_twists:  # else a twist may be about to lay them out
        yield from spare_in_pool("harbours", len(state.board.spare_harbours))
