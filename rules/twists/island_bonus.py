"""Points for settling a new island (R40)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from rules.actions.building import Settled
from rules.board.board import SEA
from rules.board.places import Corner
from rules.frame.editing import (
    Start,
    main_island,
    name_of,
    room_beside,
    with_island,
)
from rules.frame.options import option, whole
from rules.frame.twist import Goal, Twist
from rules.state.draft import Draft
from rules.state.events import Event
from rules.state.message import Message, SeatName, in_context, plural
from rules.state.scenario import Scenario
from rules.state.seats import Seat
from rules.state.table import Table

_TO_CLAIM = Message("to claim a new island")


@dataclass
class IslandClaimed(Event):
    """A seat built its first settlement on an island."""

    type = "island_claimed"
    seat: Seat
    corner: Corner
    points: int

    def sentence(self) -> Message:
        return plural(
            "{seat} earned {count} point for a new island.",
            "{seat} earned {count} points for a new island.",
            self.points,
            seat=SeatName(self.seat),
        )


@dataclass(frozen=True)
class IslandBonusMemory:
    islands: Mapping[Seat, int]


def _has_one_island(scenario: Scenario) -> bool:
    """Whatever is dealt or lies face down."""
    board = scenario.drawn
    is_known = board.land | board.sea == board.terrain.keys() and SEA not in scenario.pool.terrain
    return is_known and len(board.islands) == 1


@dataclass(frozen=True, kw_only=True)
class IslandBonus(Twist[IslandBonusMemory]):
    name = "island_bonus"
    title = Message("Island bonus")
    summary = Message("The first settlement on each new island earns extra points.")
    point_source = Message("island bonus")
    example = "points = 2"
    memory_type = IslandBonusMemory

    points_each: int = option(
        whole(0, 20),
        Message("Points for each new island."),
        default=2,
        key="points",
        label=in_context("editor field", "Points"),
    )

    def explain(self) -> Message:
        return plural(
            "Your first settlement on each island that you did not start on earns {count} extra point, "
            "whoever came first.",
            "Your first settlement on each island that you did not start on earns {count} extra points, "
            "whoever came first.",
            self.points_each,
        )

    def remarks(self, scenario: Scenario) -> Iterable[str]:
        if _has_one_island(scenario):
            yield "The map has only one island, so no seat can earn the bonus. Paint another."

    @classmethod
    def start(cls, scenario: Scenario) -> Start:
        board = scenario.drawn
        if not _has_one_island(scenario):
            return Start({"points": 2})
        larger = with_island(board, room_beside(board, rows=3, columns=1))
        return Start({"points": 2}, larger, {("setup_on",): [name_of(main_island(board))]})

    def most_points(self, scenario: Scenario) -> int:
        board = scenario.drawn
        undecided = len(board.terrain) - len(board.land) - len(board.sea) + scenario.pool.terrain.count(SEA)
        new_islands = len(board.islands) + undecided - bool(scenario.setup_rounds)
        return self.points_each * min(max(0, new_islands), scenario.pieces.settlements + scenario.pieces.cities)

    def setup(self, draft: Draft) -> None:
        self.remember(draft, IslandBonusMemory(dict.fromkeys(draft.seats, 0)))

    def react(self, draft: Draft, event: Event) -> None:
        if not isinstance(event, Settled) or draft.in_setup:
            return
        shore = draft.board.grid.corners_around(draft.board.island_at(event.corner))
        if shore & draft.buildings(event.seat) == {event.corner}:
            islands = self.memory(draft).islands
            self.update(draft, islands={**islands, event.seat: islands[event.seat] + 1})
            draft.emit(IslandClaimed(event.seat, event.corner, self.points_each))

    def points(self, table: Table, seat: Seat) -> int:
        return self.points_each * self.memory(table).islands[seat]

    def show(self, table: Table) -> dict[str, Any]:
        return {**super().show(table), "points": self.points_each}

    def advise(self, table: Table, seat: Seat) -> Iterable[Goal]:
        if table.in_setup:
            return
        grid = table.board.grid
        for shore in map(grid.corners_around, table.board.islands):
            if shore.isdisjoint(table.buildings(seat)):
                for corner in grid.in_order(shore):
                    yield Goal("settle", self.points_each, _TO_CLAIM, place=corner)
