"""Everything that all players can see. `State` adds what is hidden; `View` adds what one seat knows."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from rules.board.board import ANY_HARBOUR, Board
from rules.board.places import NOWHERE, Corner, Edge, Hex, Place
from rules.state.cards import RESOURCES, Cards
from rules.state.message import Message
from rules.state.names import award_name
from rules.state.revisions import FIRST_REVISION
from rules.state.scenario import Scenario
from rules.state.seats import Pieces, Seat

AWARD_POINTS = 2
POINT_CARDS = "point_cards"


@cache
def _rates_with(harbours: frozenset[str]) -> Cards:
    usual = 3 if ANY_HARBOUR in harbours else 4
    return Cards._make([2 if resource in harbours else usual for resource in RESOURCES])


class Task(NamedTuple):
    """An entry of the agenda: a decision that a seat owes, or a step that happens by itself."""

    kind: str
    seat: Seat | None = None
    amount: int = 0
    place: Place | None = None


class Offer(NamedTuple):
    number: int
    maker: Seat
    give: Cards
    get: Cards
    to: Seat | None  # as it was addressed; None is everyone
    open_to: tuple[Seat, ...]  # who may still accept it

    def declined_by(self, seat: Seat) -> "Offer":
        return self._replace(open_to=tuple(other for other in self.open_to if other != seat))


class PointSource(NamedTuple):
    key: str  # settlements, cities, point_cards, or the name of an award or twist
    name: Message
    points: int


class ThisTurn(NamedTuple):
    """What is counted anew in each turn."""

    dice: tuple[int, ...] = ()
    card_played: bool = False
    ship_moved: bool = False
    new_ships: frozenset[Edge] = frozenset()
    free_pieces: int = 0
    offers_by: tuple[Seat, ...] = ()


@dataclass
class Table:
    """Treat it as read-only: its parts are shared between the states of a game. Only a `Draft` is ever changed."""

    scenario: Scenario
    seats: tuple[Seat, ...]
    in_game: tuple[Seat, ...]  # the seats that have not resigned
    board: Board
    robber: Hex | None
    bank: Cards
    pieces: Mapping[Seat, Pieces]  # on the board and in the supply together
    settlements: Mapping[Seat, frozenset[Corner]]
    cities: Mapping[Seat, frozenset[Corner]]
    roads: Mapping[Seat, frozenset[Edge]]
    ships: Mapping[Seat, frozenset[Edge]]
    routes: Mapping[Seat, int]
    knights: Mapping[Seat, int]
    trophies: Mapping[str, Seat | None]
    memories: Mapping[str, Any]  # what each twist remembers, by its name
    turn: int
    stage: int  # counts placements and turns, so that each has an identity
    active: Seat
    roller: Seat  # differs from `active` in a paired turn
    this_turn: ThisTurn
    debts: tuple[Task, ...]  # the agenda's first part, settled in order before anything else (R11)
    course: tuple[Task, ...]  # its second part: the rest of set-up, or of the turn
    offers: tuple[Offer, ...]
    offers_made: int
    winner: Seat | None
    won_by: str | None
    # Stored snapshots lack a field that is added later, so each needs a default.
    revision: int = field(default=FIRST_REVISION, kw_only=True)  # of the rules, fixed when the game begins

    def card_count(self, seat: Seat) -> int:
        raise NotImplementedError

    def deck_size(self) -> int:
        raise NotImplementedError

    def points(self, seat: Seat) -> int:
        raise NotImplementedError

    @property
    def in_setup(self) -> bool:
        return self.turn == 0

    @property
    def is_paired_turn(self) -> bool:
        return not self.in_setup and self.active != self.roller

    @property
    def task(self) -> Task:
        """The first entry of the agenda."""
        return (self.debts or self.course)[0]

    def owed(self, kind: str, seat: Seat) -> int:
        return sum(task.amount for task in self.debts if task.kind == kind and task.seat == seat)

    def seats_from(self, first: Seat) -> list[Seat]:
        """The seats in the game, in turn order from `first`, which may itself have resigned."""
        at = self.seats.index(first)
        return [seat for seat in self.seats[at:] + self.seats[:at] if seat in self.in_game]

    def seats_after(self, seat: Seat) -> list[Seat]:
        at = self.seats.index(seat)
        return [other for other in self.seats[at + 1 :] + self.seats[:at] if other in self.in_game]

    def buildings(self, seat: Seat) -> frozenset[Corner]:
        return self.settlements[seat] | self.cities[seat]

    def all_buildings(self) -> frozenset[Corner]:
        return NOWHERE.union(*self.settlements.values(), *self.cities.values())

    def taken_edges(self) -> frozenset[Edge]:
        return NOWHERE.union(*self.roads.values(), *self.ships.values())

    def supply(self, seat: Seat) -> Pieces:
        pieces = self.pieces[seat]
        return Pieces(
            pieces.roads - len(self.roads[seat]),
            pieces.ships - len(self.ships[seat]),
            pieces.settlements - len(self.settlements[seat]),
            pieces.cities - len(self.cities[seat]),
        )

    def rates(self, seat: Seat) -> Cards:
        """How many cards of each resource the seat gives the bank for one (R27)."""
        trades: tuple[str, ...] = ()
        for corner in self.buildings(seat) & self.board.harbour_corners:
            trades += self.board.harbours_at[corner]
        return _rates_with(frozenset(trades))

    def open_points(self, seat: Seat) -> int:
        """Points without point cards (R41)."""
        points = len(self.settlements[seat]) + 2 * len(self.cities[seat])
        for holder in self.trophies.values():
            if holder == seat:
                points += AWARD_POINTS
        for twist in self.scenario.twists:
            points += twist.points(self, seat)
        return points

    def points_by_source(self, seat: Seat) -> list[PointSource]:
        """What `points` is made of. In a view, point cards count only if the viewer may see them."""
        held = [award for award, holder in self.trophies.items() if holder == seat]
        sources = [
            PointSource("settlements", Message("settlements"), len(self.settlements[seat])),
            PointSource("cities", Message("cities"), 2 * len(self.cities[seat])),
            *(PointSource(award, award_name(award), AWARD_POINTS) for award in held),
            *(
                PointSource(twist.name, twist.point_source or twist.title, twist.points(self, seat))
                for twist in self.scenario.twists
            ),
            PointSource(POINT_CARDS, Message("point cards"), self.points(seat) - self.open_points(seat)),
        ]
        return [source for source in sources if source.points]

    def point_sources(self, seat: Seat) -> dict[str, int]:
        """What `open_points` is made of, in English."""
        return {str(name): points for key, name, points in self.points_by_source(seat) if key != POINT_CARDS}
