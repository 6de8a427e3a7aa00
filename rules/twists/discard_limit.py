"""House rule: another hand limit on a 7."""

from dataclasses import dataclass, replace
from typing import Any

from rules.frame.options import option, whole
from rules.frame.twist import Twist
from rules.state.message import Message, in_context, plural
from rules.state.scenario import Scenario
from rules.state.table import Table


@dataclass(frozen=True, kw_only=True)
class DiscardLimit(Twist[None]):
    name = "discard_limit"
    title = Message("Discard limit")
    summary = Message("Changes how many cards a seat may hold on a 7.")
    example = "cards = 9"
    optional = True

    cards: int = option(
        whole(0, 1000),
        Message("The most cards that a seat keeps whole on a 7."),
        default=9,
        label=in_context("editor field", "Cards"),
    )

    def explain(self) -> Message:
        return plural(
            "On a 7, only a seat with more than {count} card discards.",
            "On a 7, only a seat with more than {count} cards discards.",
            self.cards,
        )

    def adjust(self, scenario: Scenario) -> Scenario:
        return replace(scenario, hand_limit=self.cards)

    def show(self, table: Table) -> dict[str, Any]:
        return {"cards": self.cards}
