"""Deserts that divide islands as the sea does."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.board.board import DESERT
from rules.frame.editing import Start, name_of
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

    @classmethod
    def start(cls, scenario: Scenario) -> Start:
        """A desert can no longer name an island in `setup_on`, so a hex beside it does."""
        board = scenario.drawn
        fertile = {hex_ for hex_ in board.land if board.terrain[hex_] != DESERT}
        named = [
            hex_ if hex_ in fertile else name_of(board.grid.next_hexes[hex_] & fertile or {hex_})
            for hex_ in scenario.setup_on
        ]
        return Start({}, file_keys={} if fertile.issuperset(scenario.setup_on) else {("setup_on",): named})

    def adjust(self, scenario: Scenario) -> Scenario:
        return replace(scenario, drawn=replace(scenario.drawn, borders=frozenset({DESERT})))
