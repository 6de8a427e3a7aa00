"""Moving a ship (R21 to R26)."""

from collections.abc import Iterable, Iterator
from copy import copy

from rules.actions.building import SHIP, BuildShip, lay
from rules.actions.turns import AFTER_ROLL
from rules.board.places import Edge
from rules.board.shipping import loose_ships
from rules.frame.forms import Form
from rules.frame.limits import Limit, Never, Only, Subject, expect_within, passing
from rules.frame.rule import Args, Rule
from rules.frame.twist import twists_of, vetoes
from rules.state.draft import Draft
from rules.state.message import Listing, Message, sentences
from rules.state.refusal import Reason, Refusal
from rules.state.seats import Seat
from rules.state.state import State
from rules.state.table import Table

_NO_SHIP = Reason("no_ship", Message("You have no ship to move."))
_MOVED_ALREADY = Reason("moved_already", Message("Only one ship may move in a turn, and one has."))

_NO_SHIP_THERE = Message("You have no ship at {place}.")
_NEW_SHIP = Message("The ship at {place} was built in this turn, so it must stay.")
_SHIP_HELD = Message("Only a ship at the open end of a line may move, and the one at {place} is held at both ends.")
_SAME_PLACE = Message("The ship is at {place} already.")


def movable_ship_limits(table: Table, seat: Seat) -> Iterator[Limit]:
    anchors = table.buildings(seat).union(*(twist.anchors(table, seat) for twist in twists_of(table.scenario)))
    yield Only(table.ships[seat], "no_ship", _NO_SHIP_THERE)
    yield Never(table.this_turn.new_ships, "new_ship", _NEW_SHIP)
    yield from vetoes(table, seat, Subject.SHIP_TO_MOVE)
    yield Only(loose_ships(table.board.grid, table.ships[seat], anchors), "ship_held", _SHIP_HELD)


def destination_limits(table: Table, seat: Seat, ship: Edge) -> Iterator[Limit]:
    lifted = copy(table)
    lifted.ships = {**table.ships, seat: table.ships[seat] - {ship}}
    yield from BuildShip().limits(lifted, seat)
    yield Never({ship}, "same_place", _SAME_PLACE)


class MoveShip(Rule):
    form = Form(
        "move",
        "move {ship:edge} to {to:edge}",
        Message("Move a ship from the open end of a line, once in a turn."),
        "move D4.3 to D5.5",
        also=("move [ship] [from] {ship:edge} [to] {to:edge}", "sail [from] {ship:edge} [to] {to:edge}"),
    )
    during = (AFTER_ROLL,)

    def obstacle(self, state: State, seat: Seat) -> Reason | None:
        if not state.ships[seat]:
            return _NO_SHIP
        return _MOVED_ALREADY if state.this_turn.ship_moved else None

    def choices(self, state: State, seat: Seat) -> Iterable[Args]:
        in_order = state.board.grid.in_order
        for ship in in_order(passing(movable_ship_limits(state, seat))):
            for edge in in_order(passing(destination_limits(state, seat, ship))):
                yield ship, edge

    def check(self, state: State, seat: Seat, args: Args) -> Args:
        ship, edge = args
        expect_within(movable_ship_limits(state, seat), ship)
        limits = list(destination_limits(state, seat, ship))
        try:
            expect_within(limits, edge)
        except Refusal as refusal:
            if not (places := state.board.grid.in_order(passing(limits))):
                raise
            others = Message("That ship can move to {places}.", places=Listing(places, "or"))
            raise Refusal(refusal.code, sentences(refusal.sentence, others)) from None
        return args

    def perform(self, draft: Draft, seat: Seat, ship: Edge, edge: Edge) -> None:
        draft.this_turn = draft.this_turn._replace(ship_moved=True)
        lay(draft, seat, SHIP, edge, origin=ship)


RULES = (MoveShip(),)
