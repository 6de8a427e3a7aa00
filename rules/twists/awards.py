"""Taking the longest trade route or the largest army out of the game."""

from dataclasses import dataclass, replace
from typing import Any

from rules.frame.options import flag, option
from rules.frame.twist import Twist
from rules.state.refusal import listing
from rules.state.scenario import LARGEST_ARMY, LONGEST_ROUTE, Scenario
from rules.state.table import Table


@dataclass(frozen=True, kw_only=True)
class Awards(Twist[None]):
    name = "awards"
    title = "Awards"
    example = "longest_route = false\nlargest_army = true"

    longest_route: bool = option(flag, "Whether the longest trade route earns points.", default=True)
    largest_army: bool = option(flag, "Whether the largest army earns points.", default=True)

    def explain(self) -> str:
        kept = {"the longest trade route": self.longest_route, "the largest army": self.largest_army}
        dropped = [award for award, is_kept in kept.items() if not is_kept]
        return f"There are no points for {listing(dropped, 'or')}." if dropped else "Both awards are in the game."

    def adjust(self, scenario: Scenario) -> Scenario:
        kept = {LONGEST_ROUTE: self.longest_route, LARGEST_ARMY: self.largest_army}
        return replace(scenario, trophies=frozenset(award for award in scenario.trophies if kept[award]))

    def show(self, table: Table) -> dict[str, Any]:
        return {LONGEST_ROUTE: self.longest_route, LARGEST_ARMY: self.largest_army}
