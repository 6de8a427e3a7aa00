"""Points for chains of ships that join buildings on two islands."""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.actions.building import Settled
from rules.actions.turns import TurnBegan
from rules.board.grid import Grid
from rules.board.places import Corner, Edge, Hex, Place
from rules.frame.editing import (
    PlaceKey,
    Start,
    main_island,
    name_of,
    room_beside,
    with_island,
)
from rules.frame.limits import Limit, Never, Only, Subject
from rules.frame.options import list_of, option, place, whole
from rules.frame.twist import Goal, Mark, Twist
from rules.state.draft import Draft
from rules.state.events import Event
from rules.state.message import Message, SeatName, in_context, plural, sentences
from rules.state.scenario import Scenario
from rules.state.seats import Seat
from rules.state.table import Table

_IN_CROSSING = Message("The ship at {place} is part of a crossing, so it cannot move.")
_TO_CROSS = Message("to make a crossing")


@dataclass
class CrossingChanged(Event):
    """The points of the crossing between two buildings went to a seat, or to nobody."""

    type = "crossing_changed"
    ends: tuple[Corner, ...]
    seat: Seat | None

    def sentence(self) -> Message:
        start, end = self.ends
        if self.seat:
            message = Message("{seat} took the crossing from {start} to {end}.", seat=SeatName(self.seat))
        else:
            message = Message("Nobody has the crossing from {start} to {end} now.")
        return message.with_params(start=start, end=end)


class Crossing(NamedTuple):
    ends: tuple[Corner, ...]
    ships: frozenset[Edge]  # those on its shortest chains
    holder: Seat | None


@dataclass(frozen=True)
class CrossingsMemory:
    homes: Mapping[Seat, Hex]  # the island that each seat chose in set-up
    crossings: tuple[Crossing, ...]


def shortest_chains(grid: Grid, start: Corner, ships: Set[Edge], stops: Set[Corner]) -> dict[Corner, frozenset[Edge]]:
    """For each corner that ships reach without passing one of `stops`, the ships on all the shortest ways there."""
    chains: dict[Corner, frozenset[Edge]] = {start: frozenset()}
    frontier = [start]
    while frontier:
        found: dict[Corner, frozenset[Edge]] = {}
        for corner in frontier:
            for ship in grid.edges_at[corner] & ships:
                if (onward := grid.other_end(ship, corner)) not in chains:
                    found[onward] = found.get(onward, frozenset()) | chains[corner] | {ship}
        chains |= found
        frontier = [corner for corner in found if corner not in stops]
    return chains


@dataclass(frozen=True, kw_only=True)
class Crossings(Twist[CrossingsMemory]):
    name = "crossings"
    title = Message("Crossings")
    summary = Message("Chains of ships that join buildings on two islands earn points.")
    place_keys = (PlaceKey(("between",), "hex", in_context("place on a map", "island to cross from")),)
    point_source = Message("crossings")
    example = 'between = ["B2", "B7"]\npoints = 1'
    order = 60
    excludes = {"fog": "the two islands could turn out to be one"}
    needs_ships = True
    memory_type = CrossingsMemory

    between: tuple[Hex, ...] = option(
        list_of(place("hex")),
        Message("Name the two islands, each by one of its hexes."),
        label=in_context("editor field", "Between"),
    )
    points_each: int = option(
        whole(0, 20),
        Message("Points for each crossing."),
        default=1,
        key="points",
        label=in_context("editor field", "Points"),
    )

    def explain(self) -> Message:
        return sentences(
            Message("You set up on one of the two islands, which at most half the seats, rounded up, may choose."),
            plural(
                "A chain of ships of any colours that joins a building on each, and passes no other, is a crossing, "
                "worth {count} point to the owner of both ends, or else to the owner of an end who has more ships "
                "in it.",
                "A chain of ships of any colours that joins a building on each, and passes no other, is a crossing, "
                "worth {count} points to the owner of both ends, or else to the owner of an end who has more ships "
                "in it.",
                self.points_each,
            ),
            Message("The ships of a crossing cannot move."),
        )

    def check(self, scenario: Scenario) -> Iterable[str]:
        islands = {scenario.drawn.island_at(hex_) for hex_ in self.between}
        if len(self.between) != 2 or len(islands) != 2 or not all(islands):
            yield "`between` must name two different islands, each by one of its land hexes."

    @classmethod
    def start(cls, scenario: Scenario) -> Start:
        board, most = scenario.drawn, scenario.players[1]
        home = main_island(board, scenario.setup_on)
        other = max((island for island in board.islands if island != home), key=len, default=frozenset())
        if len(other) < 2 * most:  # too small for half the seats
            other = frozenset(room_beside(board, rows=most, columns=2))
            board = with_island(board, sorted(other))
        between = [name_of(home), name_of(other)]
        return Start({"between": between, "points": 1}, board, {("setup_on",): between})

    def named_places(self) -> Iterable[Place]:
        return self.between

    def most_points(self, scenario: Scenario) -> int:
        return self.points_each * scenario.pieces.ships

    def setup(self, draft: Draft) -> None:
        self.remember(draft, CrossingsMemory({}, ()))
        self.after_move(draft)

    def _shore(self, table: Table, island: Hex) -> frozenset[Corner]:
        return table.board.grid.corners_around(table.board.island_at(island))

    def veto(self, table: Table, seat: Seat, subject: Subject) -> Iterable[Limit]:
        if subject is Subject.SETTLEMENT and table.in_setup:
            yield from self._setup_limits(table, seat)
        elif subject is Subject.SHIP_TO_MOVE:
            held = {ship for crossing in self.memory(table).crossings for ship in crossing.ships}
            yield Never(held, "in_crossing", _IN_CROSSING)

    def _setup_limits(self, table: Table, seat: Seat) -> Iterator[Limit]:
        homes = self.memory(table).homes
        if seat in homes:
            yield Only(
                self._shore(table, homes[seat]),
                "other_island",
                Message("Your set-up settlements all go on one island."),
            )
            return
        both = self._shore(table, self.between[0]) | self._shore(table, self.between[1])
        yield Only(
            both, "closed_in_setup", Message("{place} is on neither of the two islands that are open in set-up.")
        )
        for island in self.between:
            if 2 * list(homes.values()).count(island) >= len(table.seats):
                yield Never(
                    self._shore(table, island),
                    "island_full",
                    Message("Half the seats have chosen that island already."),
                )

    def react(self, draft: Draft, event: Event) -> None:
        if isinstance(event, Settled) and draft.in_setup:
            island = next(island for island in self.between if event.corner in self._shore(draft, island))
            self.update(draft, homes={**self.memory(draft).homes, event.seat: island})
        elif isinstance(event, TurnBegan):
            self.after_move(draft)  # a tie that nobody holds goes to the active seat

    def after_move(self, draft: Draft) -> None:
        before = {crossing.ends: crossing.holder for crossing in self.memory(draft).crossings}
        crossings = tuple(
            Crossing(ends, ships, _holder(draft, ends, ships, before.get(ends))) for ends, ships in self._chains(draft)
        )
        self.update(draft, crossings=crossings)
        after = {crossing.ends: crossing.holder for crossing in crossings}
        for ends in before | after:
            if before.get(ends) != after.get(ends):
                draft.emit(CrossingChanged(ends, after.get(ends)))

    def _chains(self, table: Table) -> Iterator[tuple[tuple[Corner, ...], frozenset[Edge]]]:
        grid, buildings = table.board.grid, table.all_buildings()
        ships = frozenset[Edge]().union(*table.ships.values())
        near, far = (buildings & self._shore(table, island) for island in self.between)
        for start in grid.in_order(near):
            chains = shortest_chains(grid, start, ships, buildings)
            for end in grid.in_order(far.intersection(chains)):
                yield (start, end), chains[end]

    def points(self, table: Table, seat: Seat) -> int:
        return self.points_each * sum(crossing.holder == seat for crossing in self.memory(table).crossings)

    def show(self, table: Table) -> dict[str, Any]:
        return {**super().show(table), "between": list(self.between), "points": self.points_each}

    def marks(self, table: Table) -> Iterable[Mark]:
        for crossing in self.memory(table).crossings:
            if crossing.holder:
                ships = table.board.grid.in_order(crossing.ships)
                yield Mark(ships[len(ships) // 2], "star", Message("crossing"), seat=crossing.holder)

    def status(self, table: Table) -> Iterable[Message]:
        for (start, end), _, holder in self.memory(table).crossings:
            if holder:
                message = Message("The crossing from {start} to {end} counts for {seat}.", seat=SeatName(holder))
            else:
                message = Message("The crossing from {start} to {end} counts for nobody.")
            yield message.with_params(start=start, end=end)

    def advise(self, table: Table, seat: Seat) -> Iterable[Goal]:
        grid, own = table.board.grid, table.buildings(seat)
        joined = {end for crossing in self.memory(table).crossings if crossing.holder == seat for end in crossing.ends}
        for near, far in (self.between, self.between[::-1]):
            shore = self._shore(table, far) & grid.ends_of(table.board.coasts)
            if table.in_setup or own.isdisjoint(self._shore(table, near)) or len(own & shore) > 1:
                continue
            for corner in grid.in_order(shore - table.all_buildings()):
                yield Goal("settle", self.points_each, _TO_CROSS, place=corner)
            for edge in grid.in_order(grid.edges_from(shore & table.all_buildings() - joined - own)):
                yield Goal("ship", self.points_each * 0.8, _TO_CROSS, place=edge)


def _holder(table: Table, ends: tuple[Corner, ...], ships: Set[Edge], holder: Seat | None) -> Seat | None:
    shares = {
        seat: len(ships & table.ships[seat]) for seat in table.seats if not table.buildings(seat).isdisjoint(ends)
    }
    leaders = [seat for seat, share in shares.items() if share == max(shares.values())]
    if len(leaders) == 1:
        return leaders[0]
    return holder or (table.active if table.active in leaders else None)
