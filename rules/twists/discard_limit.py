"""House rule: another hand limit on a 7."""

from dataclasses import dataclass, replace
from typing import Any

from rules.frame.options import option, whole
from rules.frame.twist import Twist
from rules.state.scenario import Scenario
from rules.state.table import Table


@dataclass(frozen=True, kw_only=True)
class DiscardLimit(Twist[None]):
    name = "discard_limit"
    title = "Discard limit"
    example = "cards = 9"
    optional = True

    cards: int = option(whole(0, 1000), "The most cards that a seat keeps whole on a 7.", default=9)

    def explain(self) -> str:
        return f"On a 7, only a seat with more than {self.cards} cards discards."

    def adjust(self, scenario: Scenario) -> Scenario:
        return replace(scenario, hand_limit=self.cards)

    def show(self, table: Table) -> dict[str, Any]:
        return {"cards": self.cards}
