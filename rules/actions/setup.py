"""The first settlements, roads and ships (R6 to R9)."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.actions.building import BuildRoad, BuildShip, Settle, add_settlement, edge_limits, lay, out_of, site_limits
from rules.actions.gold import owe_gold
from rules.board.board import GOLD
from rules.board.places import Corner, Edge
from rules.frame.limits import Limit, Only
from rules.frame.rule import Decision, PlaceRule
from rules.state.cards import RESOURCES, Cards
from rules.state.draft import Draft
from rules.state.events import Event, Namer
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

    def tell(self, name: Namer) -> str:
        return f"{name(self.seat)} started with {self.cards}."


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
        yield Only(open_corners, "closed_in_setup", "{place} is not on an island that is open in set-up.")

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
        message = f"In set-up, the {self.form.type} must touch the settlement that you just placed, at {corner}."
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


def _route_words(table: Table) -> str:
    return "a road or ship" if table.scenario.pieces.ships else "a road"


RULES = (PlaceSettlement(), PlaceRoad(), PlaceShip())
DECISIONS = (
    Decision(PLACE_SETTLEMENT, "setup", lambda table, seat: f"place a settlement and {_route_words(table)}"),
    Decision(
        PLACE_ROUTE,
        "setup",
        lambda table, seat: f"place {_route_words(table)} at {table.task.place}",
        on_lapse=_take_starting_cards,
    ),
)
STEPS = {BEGIN_PLACEMENT: _begin_placement}
