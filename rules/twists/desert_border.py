"""Deserts that divide islands as the sea does."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.board.board import DESERT
from rules.frame.twist import Twist
from rules.state.message import Message
from rules.state.scenario import Scenario


@dataclass(frozen=True, kw_only=True)
class DesertBorder(Twist[None]):
    name = "desert_border"
    title = Message("Desert border")
    summary = Message("Deserts divide the land into islands, as the sea does.")

    def explain(self) -> Message:
        return Message(
            "Deserts divide the land as the sea does: what lies beyond them counts as another island. Roads cross them."
        )

    def remarks(self, scenario: Scenario) -> Iterable[str]:
        if DESERT not in (*scenario.drawn.terrain.values(), *scenario.pool.terrain):
            yield "The map has no desert, so nothing is divided. Paint a belt of desert from coast to coast."

    def adjust(self, scenario: Scenario) -> Scenario:
        return replace(scenario, drawn=replace(scenario.drawn, borders=frozenset({DESERT})))
