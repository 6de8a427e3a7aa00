"""The first settlements, roads and ships (R6 to R9)."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.actions.building import (
    ROAD,
    BuildRoad,
    BuildShip,
    Settle,
    add_settlement,
    edge_limits,
    lay,
    out_of,
    site_limits,
)
from rules.actions.gold import owe_gold
from rules.board.board import GOLD
from rules.board.places import Corner, Edge
from rules.frame.limits import Limit, Only
from rules.frame.rule import Ask, Decision, PlaceRule
from rules.state.cards import RESOURCES, Cards
from rules.state.draft import Draft
from rules.state.events import BANK, Event, Transfer
from rules.state.message import Message, SeatName
from rules.state.refusal import Reason
from rules.state.seats import Seat
from rules.state.state import State
from rules.state.table import Table, Task

PLACE_SETTLEMENT = "place_settlement"
PLACE_ROUTE = "place_route"
BEGIN_PLACEMENT = "begin_placement"


@dataclass
class StartingCards(Event):
    """A seat took the cards of its last set-up settlement."""

    type = "starting_cards"
    seat: Seat
    cards: Cards

    def transfers(self) -> list[Transfer]:
        return [Transfer(BANK, self.seat, self.cards)]

    def sentence(self) -> Message:
        return Message("{seat} started with {cards}.", seat=SeatName(self.seat), cards=self.cards)


def setup_course(seats: tuple[Seat, ...], rounds: int) -> tuple[Task, ...]:
    """The agenda of a new game. A placement's `amount` is 1 if it brings starting cards."""
    course = []
    for number in range(1, rounds + 1):
        for seat in seats if number % 2 else reversed(seats):
            course += [Task(BEGIN_PLACEMENT, seat), Task(PLACE_SETTLEMENT, seat, amount=int(number == rounds))]
    return (*course, Task("first_turn"))


def _begin_placement(draft: Draft, task: Task) -> None:
    assert task.seat is not None
    draft.active = task.seat
    draft.stage += 1
    draft.bought = ()  # only the active seat sees it, and that is now another


def _take_starting_cards(draft: Draft, task: Task) -> None:
    if not task.amount:
        return
    assert task.seat is not None and task.place is not None
    board = draft.board
    terrains = [board.terrain[hex_] for hex_ in board.grid.hexes_at[task.place] if hex_ in board.numbers]
    cards = Cards.from_singles(terrain for terrain in terrains if terrain in RESOURCES).shared_with(draft.bank)
    if cards.total:
        draft.take(task.seat, cards)
        draft.emit(StartingCards(task.seat, cards))
    if GOLD in terrains:
        owe_gold(draft, task.seat, terrains.count(GOLD))


class PlaceSettlement(PlaceRule):
    form = Settle.form
    during = (PLACE_SETTLEMENT,)
    hint = Settle.hint

    def obstacle(self, state: State, seat: Seat) -> Reason | None:
        return out_of(state, seat, "settlements")

    def limits(self, table: Table, seat: Seat) -> Iterator[Limit]:
        yield from site_limits(table, seat)
        open_corners = table.board.grid.corners_around(table.scenario.setup_hexes(table.board))
        yield Only(open_corners, "closed_in_setup", Message("{place} is not on an island that is open in set-up."))

    def perform(self, draft: Draft, seat: Seat, corner: Corner) -> None:
        draft.course = (draft.task._replace(kind=PLACE_ROUTE, place=corner), *draft.course[1:])
        add_settlement(draft, seat, corner)


class _PlaceOnEdge(PlaceRule):
    during = (PLACE_ROUTE,)

    def obstacle(self, state: State, seat: Seat) -> Reason | None:
        return out_of(state, seat, f"{self.form.type}s")

    def limits(self, table: Table, seat: Seat) -> Iterator[Limit]:
        corner = table.task.place
        assert corner is not None
        if self.form.type == ROAD:
            message = Message(
                "In set-up, the road must touch the settlement that you just placed, at {corner}.", corner=corner
            )
        else:
            message = Message(
                "In set-up, the ship must touch the settlement that you just placed, at {corner}.", corner=corner
            )
        yield Only(table.board.grid.edges_at[corner], "not_connected", message)
        yield from edge_limits(table, seat, self.form.type)

    def perform(self, draft: Draft, seat: Seat, edge: Edge) -> None:
        task = draft.task
        draft.done(seat)
        lay(draft, seat, self.form.type, edge)
        _take_starting_cards(draft, task)


class PlaceRoad(_PlaceOnEdge):
    form = BuildRoad.form
    hint = BuildRoad.hint


class PlaceShip(_PlaceOnEdge):
    form = BuildShip.form
    hint = BuildShip.hint


def _ask_for_settlement(table: Table, seat: Seat) -> Ask:
    if table.scenario.pieces.ships:
        return Ask(
            Message("Please place a settlement and a road or ship."),
            Message("The game is waiting for {seat} to place a settlement and a road or ship."),
            Message("Place a settlement and a road or ship"),
        )
    return Ask(
        Message("Please place a settlement and a road."),
        Message("The game is waiting for {seat} to place a settlement and a road."),
        Message("Place a settlement and a road"),
    )


def _ask_for_route(table: Table, seat: Seat) -> Ask:
    assert table.task.place is not None
    if table.scenario.pieces.ships:
        ask = Ask(
            Message("Please place a road or ship at {place}."),
            Message("The game is waiting for {seat} to place a road or ship at {place}."),
            Message("Place a road or ship at {place}"),
        )
    else:
        ask = Ask(
            Message("Please place a road at {place}."),
            Message("The game is waiting for {seat} to place a road at {place}."),
            Message("Place a road at {place}"),
        )
    return ask.with_params(place=table.task.place)


RULES = (PlaceSettlement(), PlaceRoad(), PlaceShip())
DECISIONS = (
    Decision(PLACE_SETTLEMENT, "setup", _ask_for_settlement),
    Decision(PLACE_ROUTE, "setup", _ask_for_route, on_lapse=_take_starting_cards),
)
STEPS = {BEGIN_PLACEMENT: _begin_placement}
