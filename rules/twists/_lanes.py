"""The lanes of `fortresses` as a file gives them, what can be wrong with them, and the attack at their end."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from rules.board.grid import Grid
from rules.board.places import Corner, Edge
from rules.frame.options import list_of, option, place
from rules.state.events import Event
from rules.state.message import Message, SeatName, plural
from rules.state.scenario import Prepared, Scenario
from rules.state.seats import SEATS, Seat


@dataclass(frozen=True, kw_only=True)
class Lane:
    lane: tuple[Edge, ...] = option(list_of(place("edge")), "List the lane's edges, from home to the fortress.")
    beachhead: Corner = option(place("corner"), "Name the corner of the lane where the seat may settle.")
    fortress: Corner = option(place("corner"), "Name the corner where the lane ends.")

    def corners(self, grid: Grid) -> list[Corner] | None:
        """From home to the fortress; None unless the edges make one unbranched chain to it."""
        corners = [self.fortress]
        for edge in reversed(self.lane):
            if corners[-1] not in grid.ends[edge]:
                return None
            corners.append(grid.other_end(edge, corners[-1]))
        return corners[::-1] if self.lane and len(set(corners)) == len(corners) else None


@dataclass
class FortressAttacked(Event):
    """A seat attacked its fortress, which is taken at strength 0."""

    type = "fortress_attacked"
    reveals = True
    seat: Seat
    corner: Corner
    die: int
    warships: int
    ships_lost: int
    strength: int

    def sentence(self) -> Message:
        if self.ships_lost == 1:
            message = plural(
                "{seat} attacked with {count} warship against a {die}, and lost 1 ship.",
                "{seat} attacked with {count} warships against a {die}, and lost 1 ship.",
                self.warships,
            )
        elif self.ships_lost:
            message = plural(
                "{seat} attacked with {count} warship against a {die}, and lost {lost} ships.",
                "{seat} attacked with {count} warships against a {die}, and lost {lost} ships.",
                self.warships,
                lost=self.ships_lost,
            )
        elif self.strength:
            message = plural(
                "{seat} attacked with {count} warship against a {die}, and wore the fortress down to {strength}.",
                "{seat} attacked with {count} warships against a {die}, and wore the fortress down to {strength}.",
                self.warships,
                strength=self.strength,
            )
        else:
            message = plural(
                "{seat} attacked with {count} warship against a {die}, and took the fortress.",
                "{seat} attacked with {count} warships against a {die}, and took the fortress.",
                self.warships,
            )
        return message.with_params(seat=SeatName(self.seat), die=self.die)


def with_lane_starts(scenario: Scenario, lanes: Mapping[Seat, Lane]) -> Scenario:
    """Where the file gives a seat no building at the start of its lane, prepare its settlement and first ship."""
    prepared = dict(scenario.prepared)
    for seat, lane in lanes.items():
        has, corners = prepared.get(seat, Prepared()), lane.corners(scenario.drawn.grid)
        if corners and corners[0] not in has.settlements + has.cities:
            ships = has.ships if lane.lane[0] in has.ships else (*has.ships, lane.lane[0])
            prepared[seat] = replace(has, settlements=(*has.settlements, corners[0]), ships=ships)
    return replace(scenario, prepared=prepared)


def lane_faults(scenario: Scenario, lanes: Mapping[Seat, Lane]) -> Iterator[str]:
    owners: dict[Corner, Seat] = {}
    for seat in SEATS[: scenario.players[1]]:
        if seat not in lanes:
            yield f"{seat} has no lane. Give it `lane`, `beachhead` and `fortress`, or lower `players`."
            continue
        corners = lanes[seat].corners(scenario.drawn.grid)
        if corners is None:
            yield f"The lane of {seat} is no unbranched chain to its fortress. List its edges from home outward."
            continue
        yield from _faults_of_one(scenario, seat, lanes[seat], corners)
        if shared := [corner for corner in corners if corner in owners]:
            yield f"The lanes of {owners[shared[0]]} and {seat} share the corner {shared[0]}. Keep them apart."
        owners |= dict.fromkeys(corners, seat)


def _faults_of_one(scenario: Scenario, seat: Seat, lane: Lane, corners: list[Corner]) -> Iterator[str]:
    has = scenario.prepared.get(seat, Prepared())
    for edge in lane.lane:
        if edge not in scenario.drawn.ship_edges:
            yield f"The lane of {seat} runs over {edge}, where no ship can go. Keep it at sea or on coasts."
    if lane.beachhead not in corners[1:-1]:
        yield f"The beachhead of {seat}, {lane.beachhead}, is not on its lane. Name a corner between the lane's ends."
    on_lane = [edge in has.ships for edge in lane.lane]
    if on_lane != sorted(on_lane, reverse=True):
        yield f"The prepared ships of {seat} leave a gap in its lane. Lay them in order, from home."
    if len(lane.lane) > scenario.pieces.ships:
        yield f"The lane of {seat} takes {len(lane.lane)} ships, but a seat has {scenario.pieces.ships}. Shorten it."
    if len(has.settlements) >= scenario.pieces.settlements:
        yield f"The fortress of {seat} needs one of its settlements, and none is left. Raise `[pieces]`."
    if any(lane.fortress in other.settlements + other.cities for other in scenario.prepared.values()):
        yield f"A prepared building stands on the fortress of {seat}, at {lane.fortress}. Move it."
