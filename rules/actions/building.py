"""Roads, ships, settlements and cities (R16 to R20)."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.actions.turns import AFTER_ROLL, BEFORE_ROLL
from rules.board.places import NOWHERE, Corner, Edge
from rules.frame.forms import Form
from rules.frame.limits import Limit, Never, Only, Subject
from rules.frame.rule import PlaceRule
from rules.frame.twist import vetoes
from rules.state.cards import Cards
from rules.state.draft import Draft
from rules.state.events import Purchase
from rules.state.message import Message, PlaceName, SeatName
from rules.state.refusal import Reason
from rules.state.revisions import NO_SETTLING_BETWEEN_FREE_PIECES
from rules.state.seats import Seat
from rules.state.state import State
from rules.state.table import Table

ROAD = "road"
SHIP = "ship"

ROLL_FIRST = Reason("roll_first", Message("You must roll the dice first."))
_FREE_PIECE_FIRST = Reason(
    "free_piece_first", Message("Place the second road or ship of Road Building before you settle.")
)

# Made once, since the limits are gathered for every legal list.
_SITE_AT_SEA = Message("A settlement needs land, and {place} touches none.")
_SITE_OCCUPIED = Message("There is already a building at {place}.")
_SITE_TOO_CLOSE = Message("{place} is next to a building, and buildings must be two corners apart.")
_SITE_NOT_REACHED = Message("None of your roads or ships reaches {place}.")
_NO_SETTLEMENT = Message("A city replaces one of your own settlements, and you have none at {place}.")
_ROAD_AT_SEA = Message("A road needs land on one side, and {place} has none.")
_SHIP_INLAND = Message("A ship needs sea on one side, and {place} has none.")
_EDGE_OCCUPIED = Message("There is already a road or ship at {place}.")
_ROAD_MEETS_SHIP = Message("A road cannot join a ship except at your own settlement or city.")
_SHIP_MEETS_ROAD = Message("A ship cannot join a road except at your own settlement or city.")
_NO_ROAD_THERE = Message("No road or building of yours reaches {place}.")
_NO_SHIP_THERE = Message("No ship or building of yours reaches {place}.")
_ROAD_BLOCKED = Message("A road cannot pass another seat's building.")
_SHIP_BLOCKED = Message("A ship cannot pass another seat's building.")
_NONE_IN_SCENARIO = {
    "roads": Reason("no_pieces", Message("This scenario has no roads.")),
    "ships": Reason("no_pieces", Message("This scenario has no ships.")),
    "settlements": Reason("no_pieces", Message("This scenario has no settlements.")),
    "cities": Reason("no_pieces", Message("This scenario has no cities.")),
}
_NONE_LEFT = {
    "roads": Reason("no_pieces", Message("You have no roads left in your supply.")),
    "ships": Reason("no_pieces", Message("You have no ships left in your supply.")),
    "settlements": Reason("no_pieces", Message("You have no settlements left in your supply.")),
    "cities": Reason("no_pieces", Message("You have no cities left in your supply.")),
}


@dataclass
class Settled(Purchase):
    """A settlement was built or placed."""

    type = "settled"
    corner: Corner

    def sentence(self) -> Message:
        return Message("{seat} settled at {place}.", seat=SeatName(self.seat), place=PlaceName(self.corner))


@dataclass
class CityBuilt(Purchase):
    """A settlement became a city."""

    type = "city_built"
    corner: Corner

    def sentence(self) -> Message:
        return Message("{seat} built a city at {place}.", seat=SeatName(self.seat), place=PlaceName(self.corner))


@dataclass
class Laid(Purchase):
    """A road or ship was built or placed, or a ship was moved here from `origin`."""

    type = "laid"
    piece: str
    edge: Edge
    origin: Edge | None = None

    def sentence(self) -> Message:
        seat = SeatName(self.seat)
        if self.origin:
            return Message(
                "{seat} moved a ship from {origin} to {place}.", seat=seat, origin=self.origin, place=self.edge
            )
        if self.piece == ROAD:
            return Message("{seat} built a road at {place}.", seat=seat, place=self.edge)
        return Message("{seat} built a ship at {place}.", seat=seat, place=self.edge)


def site_limits(table: Table, seat: Seat) -> Iterator[Limit]:
    """Where a settlement could stand, connected or not."""
    buildings = table.all_buildings()
    crowded = NOWHERE.union(*map(table.board.grid.next_corners.__getitem__, buildings))
    yield Only(table.board.land_corners, "at_sea", _SITE_AT_SEA)
    yield Never(buildings, "occupied", _SITE_OCCUPIED)
    yield Never(crowded, "too_close", _SITE_TOO_CLOSE)
    yield from vetoes(table, seat, Subject.SETTLEMENT)


def edge_limits(table: Table, seat: Seat, piece: str) -> Iterator[Limit]:
    """Where a road or ship could lie, connected or not."""
    if piece == ROAD:
        yield Only(table.board.road_edges, "at_sea", _ROAD_AT_SEA)
    else:
        yield Only(table.board.ship_edges, "inland", _SHIP_INLAND)
    yield Never(table.taken_edges(), "occupied", _EDGE_OCCUPIED)
    yield from vetoes(table, seat, Subject.ROAD if piece == ROAD else Subject.SHIP)


def connection_limits(table: Table, seat: Seat, piece: str) -> Iterator[Limit]:
    """Where the seat's buildings and its pieces of the same kind lead (R17, R18)."""
    grid = table.board.grid
    alike, unlike = (table.roads[seat], table.ships[seat]) if piece == ROAD else (table.ships[seat], table.roads[seat])
    own = table.buildings(seat)
    reached = own | grid.ends_of(alike)
    touching = grid.edges_from(reached)
    if unlike:
        message = _ROAD_MEETS_SHIP if piece == ROAD else _SHIP_MEETS_ROAD
        yield Never(grid.edges_from(grid.ends_of(unlike)) - touching, "mixed_route", message)
    yield Only(touching, "not_connected", _NO_ROAD_THERE if piece == ROAD else _NO_SHIP_THERE)
    if blocked := (reached & table.all_buildings()) - own:
        yield Only(grid.edges_from(reached - blocked), "blocked", _ROAD_BLOCKED if piece == ROAD else _SHIP_BLOCKED)


def add_settlement(draft: Draft, seat: Seat, corner: Corner) -> None:
    draft.settlements = {**draft.settlements, seat: draft.settlements[seat] | {corner}}
    draft.emit(Settled(seat, corner))


def lay(draft: Draft, seat: Seat, piece: str, edge: Edge, origin: Edge | None = None) -> None:
    if piece == ROAD:
        draft.roads = {**draft.roads, seat: draft.roads[seat] | {edge}}
    else:
        draft.ships = {**draft.ships, seat: draft.ships[seat] - {origin} | {edge}}
    draft.emit(Laid(seat, piece, edge, origin))


def out_of(table: Table, seat: Seat, pieces: str) -> Reason | None:
    """The reason why the seat cannot take one of its `roads`, `ships`, `settlements` or `cities`, if it cannot."""
    if len(getattr(table, pieces)[seat]) < getattr(table.pieces[seat], pieces):
        return None
    if getattr(table.scenario.pieces, pieces) == 0:
        return _NONE_IN_SCENARIO[pieces]
    return _NONE_LEFT[pieces]


class Settle(PlaceRule):
    form = Form(
        "settle",
        "settle {corner}",
        Message("Build a settlement."),
        "settle D4.12",
        also=("settlement {corner}", "buy settlement {corner}"),
    )
    during = (AFTER_ROLL,)
    cost = Cards(wood=1, brick=1, wool=1, grain=1)
    buys = Message("settlement")
    hint = Message("You can settle at {places}.")

    def obstacle(self, state: State, seat: Seat) -> Reason | None:
        return out_of(state, seat, "settlements") or (_FREE_PIECE_FIRST if must_place_free_piece(state, seat) else None)

    def limits(self, table: Table, seat: Seat) -> Iterator[Limit]:
        yield from site_limits(table, seat)
        reached = table.board.grid.ends_of(table.roads[seat] | table.ships[seat])
        yield Only(reached, "not_connected", _SITE_NOT_REACHED)

    def perform(self, draft: Draft, seat: Seat, corner: Corner) -> None:
        add_settlement(draft, seat, corner)


class BuildCity(PlaceRule):
    form = Form(
        "city",
        "city {corner}",
        Message("Make one of your settlements a city."),
        "city D4.12",
        ("upgrade [settlement] {corner} [to city]", "buy city {corner}"),
    )
    during = (AFTER_ROLL,)
    cost = Cards(grain=2, ore=3)
    buys = Message("city")
    hint = Message("You can build a city at {places}.")

    def obstacle(self, state: State, seat: Seat) -> Reason | None:
        return out_of(state, seat, "cities")

    def limits(self, table: Table, seat: Seat) -> Iterator[Limit]:
        yield Only(table.settlements[seat], "no_settlement", _NO_SETTLEMENT)

    def perform(self, draft: Draft, seat: Seat, corner: Corner) -> None:
        draft.settlements = {**draft.settlements, seat: draft.settlements[seat] - {corner}}
        draft.cities = {**draft.cities, seat: draft.cities[seat] | {corner}}
        draft.emit(CityBuilt(seat, corner))


class _BuildOnEdge(PlaceRule):
    during = (BEFORE_ROLL, AFTER_ROLL)  # before the roll, only for free (R34)

    def price(self, table: Table, seat: Seat) -> Cards | None:
        return None if table.this_turn.free_pieces else self.cost

    def obstacle(self, state: State, seat: Seat) -> Reason | None:
        if not state.this_turn.free_pieces and state.task.kind == BEFORE_ROLL:
            return ROLL_FIRST
        return out_of(state, seat, f"{self.form.type}s")

    def limits(self, table: Table, seat: Seat) -> Iterator[Limit]:
        yield from edge_limits(table, seat, self.form.type)
        yield from connection_limits(table, seat, self.form.type)

    def perform(self, draft: Draft, seat: Seat, edge: Edge) -> None:
        piece, turn = self.form.type, draft.this_turn
        new_ships = turn.new_ships | {edge} if piece == SHIP else turn.new_ships
        draft.this_turn = turn._replace(free_pieces=max(0, turn.free_pieces - 1), new_ships=new_ships)
        lay(draft, seat, piece, edge)


class BuildRoad(_BuildOnEdge):
    form = Form(ROAD, "road {edge}", Message("Build a road."), "road D4.1", also=("buy road {edge}",))
    cost = Cards(wood=1, brick=1)
    buys = Message("road")
    hint = Message("You can build a road at {places}.")


class BuildShip(_BuildOnEdge):
    form = Form(SHIP, "ship {edge}", Message("Build a ship."), "ship D4.3", also=("boat {edge}", "buy ship {edge}"))
    cost = Cards(wood=1, wool=1)
    buys = Message("ship")
    hint = Message("You can build a ship at {places}.")


def can_lay(table: Table, seat: Seat) -> bool:
    """Whether the seat has a road or ship in its supply, and a place for it."""
    rules = (BuildRoad(), BuildShip())
    return any(not out_of(table, seat, f"{rule.form.type}s") and rule.places(table, seat) for rule in rules)


def must_place_free_piece(table: Table, seat: Seat) -> bool:
    """Whether the second piece of Road Building must come before a settlement (R34)."""
    is_between_pieces = table.this_turn.free_pieces == 1
    return is_between_pieces and table.revision >= NO_SETTLING_BETWEEN_FREE_PIECES and can_lay(table, seat)


RULES = (Settle(), BuildCity(), BuildRoad(), BuildShip())
