"""Deserts that divide islands as the sea does."""

from dataclasses import dataclass, replace

from rules.board.board import DESERT
from rules.frame.twist import Twist
from rules.state.message import Message
from rules.state.scenario import Scenario


@dataclass(frozen=True, kw_only=True)
class DesertBorder(Twist[None]):
    name = "desert_border"
    title = Message("Desert border")

    def explain(self) -> Message:
        return Message(
            "Deserts divide the land as the sea does: what lies beyond them counts as another island. Roads cross them."
        )

    def adjust(self, scenario: Scenario) -> Scenario:
        return replace(scenario, drawn=replace(scenario.drawn, borders=frozenset({DESERT})))
