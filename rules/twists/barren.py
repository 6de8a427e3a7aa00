"""Islands on which nothing grows and nobody builds."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.board.board import DESERT, LAND, Board
from rules.board.places import Hex, Place
from rules.frame.editing import (
    PlaceKey,
    Start,
    name_of,
    room_beside,
    with_hexes,
)
from rules.frame.limits import Limit, Never, Subject
from rules.frame.options import list_of, option, place
from rules.frame.twist import Twist
from rules.state.draft import Draft
from rules.state.message import Message, in_context
from rules.state.scenario import Scenario
from rules.state.seats import Seat
from rules.state.table import Table

_NO_BUILDING = Message("{place} touches barren land, where nobody builds.")
_NO_ROBBER = Message("The robber never moves to barren land such as {place}.")


@dataclass(frozen=True)
class BarrenMemory:
    hexes: frozenset[Hex]  # fixed at the start, since land that turns up later is never barren


@dataclass(frozen=True, kw_only=True)
class Barren(Twist[BarrenMemory]):
    name = "barren"
    title = Message("Barren islands")
    summary = Message("Some islands produce nothing and take no building.")
    place_keys = (PlaceKey(("islands",), "hex", in_context("place on a map", "barren island")),)
    example = 'islands = ["A2"]'
    order = 8
    memory_type = BarrenMemory

    islands: tuple[Hex, ...] = option(
        list_of(place("hex")),
        Message("The barren islands, each by one of its hexes."),
        label=in_context("editor field", "Islands"),
    )

    def explain(self) -> Message:
        return Message(
            "The barren islands produce nothing. No building may touch them, and the robber never moves there."
        )

    def check(self, scenario: Scenario) -> Iterable[str]:
        board = scenario.drawn
        island_of = {hex_: island for island in _islands(board) for hex_ in island}
        for hex_ in self.islands:
            island = island_of.get(hex_)
            if not island:
                yield f"{hex_} is {board.terrain[hex_]} and belongs to no island. Name a hex of the island."
            elif not island.isdisjoint(scenario.setup_on):
                yield f"The island at {hex_} cannot be both `barren` and in `setup_on`. Take it out of one."
        shores = board.grid.corners_around(self.unnumbered(board))
        for seat, prepared in scenario.prepared.items():
            for corner in sorted(shores.intersection(prepared.settlements + prepared.cities)):
                yield f"The building that {seat} has at {corner} touches barren land. Move it."

    def remarks(self, scenario: Scenario) -> Iterable[str]:
        if not self.islands:
            yield "No island is barren. Name one in `islands`."

    @classmethod
    def start(cls, scenario: Scenario) -> Start:
        board = scenario.drawn
        for island in board.islands:
            if all(board.terrain[hex_] == DESERT for hex_ in island) and island.isdisjoint(scenario.setup_on):
                return Start({"islands": [name_of(island)]})
        islet = room_beside(board, rows=1, columns=1)
        return Start({"islands": islet}, with_hexes(board, islet, DESERT))

    def named_places(self) -> Iterable[Place]:
        return self.islands

    def unnumbered(self, board: Board) -> frozenset[Hex]:
        named = set(self.islands)
        return frozenset[Hex]().union(*(island for island in _islands(board) if island & named))

    def setup(self, draft: Draft) -> None:
        self.remember(draft, BarrenMemory(self.unnumbered(draft.board)))

    def veto(self, table: Table, seat: Seat, subject: Subject) -> Iterable[Limit]:
        hexes = self.memory(table).hexes
        if subject is Subject.SETTLEMENT:
            yield Never(table.board.grid.corners_around(hexes), "barren", _NO_BUILDING)
        elif subject is Subject.ROBBER:
            yield Never(hexes, "barren", _NO_ROBBER)


def _islands(board: Board) -> tuple[frozenset[Hex], ...]:
    """Barren islands are often drawn as desert, so where deserts are borders, joined deserts count as one too."""
    if not board.borders:
        return board.islands
    return board.islands + replace(board, borders=LAND - board.borders).islands


def barren_hexes(scenario: Scenario, board: Board) -> frozenset[Hex]:
    """On a board as it is drawn or dealt; none if the twist is off."""
    barren = scenario.twist(Barren)
    return barren.unnumbered(board) if barren else frozenset()
