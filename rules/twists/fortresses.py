"""A fortress for each seat, at the end of a lane of ships, which it must take in order to win."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from rules.actions.building import add_settlement
from rules.actions.development import PlayKnight
from rules.actions.turns import AFTER_ROLL, end_turn
from rules.board.board import Board
from rules.board.places import Edge, Hex, Place
from rules.frame.editing import (
    EACH_SEAT,
    PlaceKey,
    Start,
    main_island,
    name_of,
    room_beside,
    with_island,
)
from rules.frame.forms import Form
from rules.frame.limits import Limit, Never, Only, Subject
from rules.frame.options import option, record, table_of, whole
from rules.frame.rule import Rule
from rules.frame.twist import Goal, Mark, Twist
from rules.state.draft import Draft
from rules.state.message import CommandText, Listing, Message, SeatName, in_context, plural, sentences
from rules.state.names import seat_count
from rules.state.refusal import Reason
from rules.state.scenario import Scenario
from rules.state.seats import SEATS, Seat
from rules.state.state import State
from rules.state.table import Table
from rules.twists._landmarks import Landmark, landmark_corners, landmark_faults
from rules.twists._lanes import FortressAttacked, Lane, lane_faults, with_lane_starts
from rules.twists._laying_lanes import lanes_between
from rules.twists.fleet import Fleet

DIE = ("1", "2", "3", "4", "5", "6")
MOST_SEATS_WITHOUT_POINT_CARDS = 3

_SHIPS_STAY_IN_LANE = "ships may not leave their lanes"

_WARSHIP = Message("The warship at {place} cannot move.")
_SHIP_HELD = Message("Of your line only the last ship may move.")
_FOREIGN_LANE = Message("{place} lies on another seat's lane.")
_FORTRESS = Message("Your fortress stands at {place}. Attack it.")
_SITE_NOT_AT_HOME = Message("Off the home island you may settle only on your own beachhead, once your line reaches it.")
_ROAD_IN_LANE = Message("{place} belongs to a lane, which takes no road.")
_ROAD_NOT_AT_HOME = Message("Roads stay on the home island.")
_LANE_ORDER = Message("The ships of a lane are laid in its order.")
_OFF_LANE = Message("Ships lie only on your lane or on the home coast.")
_FORTRESS_TAKEN = Reason("fortress_taken", Message("You have taken your fortress already."))
_ALL_ARMED = Reason("all_armed", Message("A knight arms a ship of your lane, and all of those are warships."))


@cache  # asked for in every legal list
def _line_too_short(edge: Edge) -> Reason:
    message = Message("To attack, your ships must fill your lane. The next goes to {place}.", place=edge)
    return Reason("line_too_short", message)


class Attack(Rule):
    form = Form(
        "attack",
        "attack",
        Message("Attack your fortress, which ends your turn."),
        "attack",
        ("attack fortress",),
        label=Message("Attack"),
    )
    during = (AFTER_ROLL,)

    def obstacle(self, state: State, seat: Seat) -> Reason | None:
        fortresses = Fortresses.of(state)
        if not fortresses.strength_of(state, seat):
            return _FORTRESS_TAKEN
        if edge := fortresses.next_edge(state, seat):
            return _line_too_short(edge)
        return None

    def perform(self, draft: Draft, seat: Seat) -> None:
        fortresses, fleet = Fortresses.of(draft), Fleet.of(draft)
        die, warships = int(draft.chance.reveal_one("attack", DIE)), fleet.warships(draft, seat)
        line, strength = fortresses.line(draft, seat), fortresses.strength_of(draft, seat)
        lost: tuple[Edge, ...] = ()
        if warships > die:
            strength -= 1
            fortresses.update(draft, strength={**fortresses.memory(draft).strength, seat: strength})
        else:
            lost = line[-1:] if warships == die else line[-2:]
            draft.ships = {**draft.ships, seat: draft.ships[seat].difference(lost)}
            fleet.set_warships(draft, seat, min(warships, len(line) - len(lost)))
        corner = fortresses.lanes[seat].fortress
        draft.emit(FortressAttacked(seat, corner, die, warships, len(lost), strength))
        if strength == 0:
            _change_settlements(draft, seat, by=+1)
            add_settlement(draft, seat, corner)
        end_turn(draft)


def _change_settlements(draft: Draft, seat: Seat, by: int) -> None:
    pieces = draft.pieces[seat]
    draft.pieces = {**draft.pieces, seat: pieces._replace(settlements=pieces.settlements + by)}


@dataclass(frozen=True)
class FortressesMemory:
    strength: Mapping[Seat, int]


@dataclass(frozen=True, kw_only=True)
class Fortresses(Twist[FortressesMemory]):
    name = "fortresses"
    title = Message("Fortresses")
    summary = Message("Each seat must sail its own lane and take its fortress before it can win.")
    place_keys = (
        PlaceKey((EACH_SEAT, "lane"), "edge", in_context("place on a map", "lane"), "chain"),
        PlaceKey((EACH_SEAT, "beachhead"), "corner", in_context("place on a map", "beachhead"), "one"),
        PlaceKey((EACH_SEAT, "fortress"), "corner", in_context("place on a map", "fortress"), "one"),
    )
    example = (
        'strength = 3\nred = { lane = ["C5.11", "C4.1", "C4.11", "C3.1"], beachhead = "C4.12", fortress = "C3.12" }'
    )
    requires = {"fleet": "its knights make the warships that attack"}
    excludes = dict.fromkeys(("fog", "gifts", "cloth", "number_bag", "crossings"), _SHIPS_STAY_IN_LANE)
    needs_ships = True
    memory_type = FortressesMemory
    rules = (Attack(),)

    strength: int = option(
        whole(1, 20), Message("How many attacks must succeed."), default=3, label=in_context("editor field", "Strength")
    )
    lanes: Mapping[Seat, Lane] = option(
        table_of("key or seat", SEATS, record(Lane)), Message("A lane for each seat."), key="*"
    )

    def explain(self) -> Message:
        lanes = Message(
            "Build ships along your own lane to your fortress; off the home island you may settle only on your "
            "beachhead. Knights arm the ships of the lane. Once it is full, `{attack}` ends your turn with one die: "
            "with more warships than it shows the fortress weakens, with as many you lose a ship, with fewer two.",
            attack=CommandText("attack"),
        )
        fall = plural(
            "It falls after {count} success, and you cannot win on points before that.",
            "It falls after {count} successes, and you cannot win on points before that.",
            self.strength,
        )
        return sentences(lanes, fall)

    def landmarks(self) -> Iterable[Landmark]:
        for seat, lane in self.lanes.items():
            yield Landmark(lane.beachhead, f"{seat} beachhead")
            yield Landmark(lane.fortress, f"{seat} fortress")

    def named_places(self) -> Iterable[Place]:
        return [place for lane in self.lanes.values() for place in (*lane.lane, lane.beachhead, lane.fortress)]

    def adjust(self, scenario: Scenario) -> Scenario:
        seated = {seat: lane for seat, lane in self.lanes.items() if seat in SEATS[: scenario.players[1]]}
        twists = tuple(replace(self, lanes=seated) if twist is self else twist for twist in scenario.twists)
        return with_lane_starts(replace(scenario, twists=twists), seated)

    def check(self, scenario: Scenario) -> Iterable[str]:
        return [*lane_faults(scenario, self.lanes), *landmark_faults(scenario, self)]

    @classmethod
    def start(cls, scenario: Scenario) -> Start:
        seats, home = SEATS[: scenario.players[1]], main_island(scenario.drawn, scenario.setup_on)
        buildings = {corner for has in scenario.prepared.values() for corner in has.settlements + has.cities}
        for rows in range(len(seats) + 2, 2 * len(seats) + 2):
            far = room_beside(scenario.drawn, rows, columns=1)
            board = with_island(scenario.drawn, far)
            lanes = list(lanes_between(board, home, far, buildings | landmark_corners(scenario)))
            if len(lanes) >= len(seats):
                break
        keys = {"strength": 3, **dict(zip(seats, lanes, strict=False))}
        return Start(keys, board, {("setup_on",): [name_of(home)]})

    def pinned(self, board: Board) -> Iterable[Hex]:
        """What beachheads and fortresses yield is part of what makes the lanes fair."""
        return [hex_ for landmark in self.landmarks() for hex_ in board.grid.hexes_at[landmark.corner]]

    def setup(self, draft: Draft) -> None:
        self.remember(draft, FortressesMemory(dict.fromkeys(draft.seats, self.strength)))
        for seat in draft.seats:
            _change_settlements(draft, seat, by=-1)

    def adapt_deck(self, deck: tuple[str, ...], players: int) -> tuple[str, ...]:
        others = [card for card in deck if card != "point"]
        if players > MOST_SEATS_WITHOUT_POINT_CARDS:
            others += ["knight"] * deck.count("point")
        return tuple(sorted(others))

    def _home(self, table: Table) -> frozenset[Hex]:
        """The island of `setup_on`, or without that key the one where the lanes start."""
        board = table.board
        if table.scenario.setup_on:
            return table.scenario.setup_hexes(board)
        chains = (self.lanes[seat].corners(board.grid) for seat in table.seats)
        return frozenset[Hex]().union(*(board.island_at(chain[0]) for chain in chains if chain))

    def strength_of(self, table: Table, seat: Seat) -> int:
        return self.memory(table).strength[seat]

    def line(self, table: Table, seat: Seat) -> tuple[Edge, ...]:
        """The seat's ships on its lane, from home outward."""
        return tuple(edge for edge in self.lanes[seat].lane if edge in table.ships[seat])

    def next_edge(self, table: Table, seat: Seat) -> Edge | None:
        return next((edge for edge in self.lanes[seat].lane if edge not in table.ships[seat]), None)

    def _warships(self, table: Table, seat: Seat) -> tuple[Edge, ...]:
        return self.line(table, seat)[: Fleet.of(table).warships(table, seat)]

    def forbid(self, table: Table, seat: Seat, action_type: str) -> Reason | None:
        if action_type == PlayKnight.form.type and self._warships(table, seat) == self.line(table, seat):
            return _ALL_ARMED
        return None

    def veto(self, table: Table, seat: Seat, subject: Subject) -> Iterable[Limit]:
        if subject is Subject.SHIP_TO_MOVE:
            yield Never(frozenset(self._warships(table, seat)), "warship", _WARSHIP)
            yield Never(frozenset(self.line(table, seat)[:-1]), "ship_held", _SHIP_HELD)
        elif subject is not Subject.ROBBER:
            yield from self._building_limits(table, seat, subject)

    def _building_limits(self, table: Table, seat: Seat, subject: Subject) -> Iterator[Limit]:
        grid, home = table.board.grid, self._home(table)
        own = frozenset(self.lanes[seat].lane)
        foreign = frozenset(edge for other in table.seats if other != seat for edge in self.lanes[other].lane)
        if subject is Subject.SETTLEMENT:
            yield Never(grid.ends_of(foreign), "foreign_lane", _FOREIGN_LANE)
            yield Never({self.lanes[seat].fortress}, "fortress", _FORTRESS)
            landed = grid.ends_of(self.line(table, seat)) & {self.lanes[seat].beachhead}
            yield Only(grid.corners_around(home) | landed, "not_at_home", _SITE_NOT_AT_HOME)
        elif subject is Subject.ROAD:
            yield Never(own | foreign, "lane", _ROAD_IN_LANE)
            yield Only(grid.edges_around(home), "not_at_home", _ROAD_NOT_AT_HOME)
        else:
            yield Never(foreign, "foreign_lane", _FOREIGN_LANE)
            yield Never(own - {self.next_edge(table, seat)}, "lane_order", _LANE_ORDER)
            yield Only(own | grid.edges_around(home), "off_lane", _OFF_LANE)

    def after_move(self, draft: Draft) -> None:
        if not any(self.strength_of(draft, seat) for seat in draft.in_game):
            Fleet.of(draft).update(draft, at=None)

    def allows_win(self, table: Table, seat: Seat) -> bool:
        return self.strength_of(table, seat) == 0

    def show(self, table: Table) -> dict[str, Any]:
        lanes = {
            seat: {
                "lane": list(self.lanes[seat].lane),
                "beachhead": self.lanes[seat].beachhead,
                "fortress": self.lanes[seat].fortress,
                "warships": list(self._warships(table, seat)),
            }
            for seat in table.seats
        }
        return {**super().show(table), "lanes": lanes}

    def marks(self, table: Table) -> Iterable[Mark]:
        for seat in table.seats:
            lane = self.lanes[seat]
            empty = [edge for edge in lane.lane if edge not in table.ships[seat]]
            yield from (Mark(edge, "lane", Message("lane"), seat=seat) for edge in empty)
            yield from (Mark(edge, "armed", Message("warship"), seat=seat) for edge in self._warships(table, seat))
            if lane.beachhead not in table.buildings(seat):
                yield Mark(lane.beachhead, "flag", Message("beachhead"), seat=seat)
            if strength := self.strength_of(table, seat):
                yield Mark(lane.fortress, "tower", Message("fortress"), text=str(strength), seat=seat)

    def status(self, table: Table) -> Iterable[Message]:
        strengths = [
            seat_count(seat, strength) if strength else Message("{seat} taken", seat=SeatName(seat))
            for seat, strength in self.memory(table).strength.items()
        ]
        yield Message("Fortress strength: {strengths}.", strengths=Listing(strengths))

    def advise(self, table: Table, seat: Seat) -> Iterable[Goal]:
        if not self.strength_of(table, seat):
            return
        warships, lane = len(self._warships(table, seat)), self.lanes[seat].lane
        if edge := self.next_edge(table, seat):
            yield Goal("ship", 0.6, Message("to sail on towards your fortress"), place=edge)
        wants_more = warships < min(len(DIE), len(lane)) and table.deck_size() > 0
        if wants_more:
            yield Goal("buy", 0.5, Message("for a knight that arms a ship"))
        if warships > 1 and (warships >= len(DIE) - 1 or not wants_more):
            why = plural(
                "to attack your fortress with {count} warship",
                "to attack your fortress with {count} warships",
                warships,
            )
            yield Goal("act", 1.0, why, action=Attack.form())
