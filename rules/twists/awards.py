"""Taking the longest trade route or the largest army out of the game."""

from dataclasses import dataclass, replace
from typing import Any

from rules.frame.options import flag, option
from rules.frame.twist import Twist
from rules.state.message import Message, in_context
from rules.state.scenario import LARGEST_ARMY, LONGEST_ROUTE, Scenario
from rules.state.table import Table


@dataclass(frozen=True, kw_only=True)
class Awards(Twist[None]):
    name = "awards"
    title = Message("Awards")
    summary = Message("Takes the longest trade route or the largest army out of the game.")
    example = "longest_route = false\nlargest_army = true"

    longest_route: bool = option(
        flag,
        Message("Whether the longest trade route earns points."),
        default=True,
        label=in_context("editor field", "Longest route"),
    )
    largest_army: bool = option(
        flag,
        Message("Whether the largest army earns points."),
        default=True,
        label=in_context("editor field", "Largest army"),
    )

    def explain(self) -> Message:
        if self.longest_route and self.largest_army:
            return Message("Both awards are in the game.")
        if self.longest_route:
            return Message("There are no points for the largest army.")
        if self.largest_army:
            return Message("There are no points for the longest trade route.")
        return Message("There are no points for the longest trade route or the largest army.")

    def adjust(self, scenario: Scenario) -> Scenario:
        kept = {LONGEST_ROUTE: self.longest_route, LARGEST_ARMY: self.largest_army}
        return replace(scenario, trophies=frozenset(award for award in scenario.trophies if kept[award]))

    def show(self, table: Table) -> dict[str, Any]:
        return {LONGEST_ROUTE: self.longest_route, LARGEST_ARMY: self.largest_army}
