"""The longest route, the largest army, and deciding who has won (R38, R39, R42)."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.board.routes import longest_route
from rules.frame.twist import twists_of
from rules.state.draft import Draft
from rules.state.events import Event
from rules.state.message import Message, SeatName
from rules.state.scenario import LARGEST_ARMY, LONGEST_ROUTE
from rules.state.seats import Seat
from rules.state.table import Table

SHORTEST_ROUTE_AWARDED = 5
SMALLEST_ARMY_AWARDED = 3


@dataclass
class AwardChanged(Event):
    """`longest_route` or `largest_army` went to a seat, or to nobody."""

    type = "award_changed"
    award: str
    seat: Seat | None

    def sentence(self) -> Message:
        is_route = self.award == LONGEST_ROUTE
        if self.seat is None:
            return (
                Message("Nobody has the longest trade route now.")
                if is_route
                else Message("Nobody has the largest army now.")
            )
        if is_route:
            return Message("{seat} took the longest trade route.", seat=SeatName(self.seat))
        return Message("{seat} took the largest army.", seat=SeatName(self.seat))


def route_length(table: Table, seat: Seat) -> int:
    own = table.buildings(seat)
    return longest_route(table.board.grid, table.roads[seat], table.ships[seat], own, table.all_buildings() - own)


def update_trophies(draft: Draft, before: Table | None) -> None:
    """Apply R38 and R39. Only what differs from `before` is worked out anew."""
    if touched := _routes_touched(draft, before):
        draft.routes = {**draft.routes, **{seat: route_length(draft, seat) for seat in touched}}
    if touched or before is None or before.knights is not draft.knights or before.in_game is not draft.in_game:
        _give_award(draft, LONGEST_ROUTE, draft.routes, SHORTEST_ROUTE_AWARDED)
        _give_award(draft, LARGEST_ARMY, draft.knights, SMALLEST_ARMY_AWARDED)


def _routes_touched(now: Table, before: Table | None) -> list[Seat]:
    if before is None:
        return list(now.seats)
    if now.roads is before.roads and now.ships is before.ships and now.settlements is before.settlements:
        return []
    at_new_buildings = now.board.grid.edges_from(now.all_buildings() - before.all_buildings())
    return [
        seat
        for seat in now.seats
        if now.roads[seat] != before.roads[seat]
        or now.ships[seat] != before.ships[seat]
        or not at_new_buildings.isdisjoint(now.roads[seat] | now.ships[seat])
    ]


def _give_award(draft: Draft, award: str, scores: Mapping[Seat, int], least: int) -> None:
    if award not in draft.scenario.trophies:
        return
    best = max(scores[seat] for seat in draft.in_game)
    leaders = [seat for seat in draft.in_game if scores[seat] == best and best >= least]
    holder = draft.trophies[award]
    if holder in leaders:
        return
    successor = leaders[0] if len(leaders) == 1 else None
    if successor != holder:
        draft.trophies = {**draft.trophies, award: successor}
        draft.emit(AwardChanged(award, successor))


def pass_verdict(draft: Draft) -> None:
    scenario, seat = draft.scenario, draft.active
    if len(draft.in_game) == 1:
        draft.win(draft.in_game[0], by="last_seat")
    elif draft.turn and seat in draft.in_game and draft.points(seat) >= scenario.points and _passes_gates(draft, seat):
        draft.win(seat, by="points")
    elif scenario.turn_limit and draft.turn >= scenario.turn_limit:
        draft.win(max(draft.seats_from(seat), key=draft.points), by="turn_limit")


def _passes_gates(table: Table, seat: Seat) -> bool:
    return all(twist.allows_win(table, seat) for twist in twists_of(table.scenario))
