"""A scenario once it has been read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol, TypeVar

from rules.board.board import Board
from rules.board.bounded_cache import BYTES_OF_A_HEX
from rules.board.places import Corner, Edge, Hex
from rules.state.cards import NO_CARDS, Cards, spread
from rules.state.message import Message
from rules.state.seats import Pieces, Seat

T = TypeVar("T")

LONGEST_ROUTE = "longest_route"
LARGEST_ARMY = "largest_army"

_SMALL_DECK = {"knight": 14, "roads": 2, "plenty": 2, "monopoly": 2, "point": 5}
_LARGE_DECK = {"knight": 20, "roads": 3, "plenty": 3, "monopoly": 3, "point": 5}


class ActiveTwist(Protocol):
    """As much of a twist as the state itself uses."""

    name: ClassVar[str]
    title: ClassVar[Message]
    point_source: ClassVar[Message | None]

    def points(self, table: Any, seat: Seat) -> int: ...

    def react(self, draft: Any, event: Any) -> None: ...


@dataclass(frozen=True)
class Pool:
    """What is shuffled into `land` cells, missing numbers and harbours with no trade."""

    terrain: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()
    harbours: tuple[str, ...] = ()


@dataclass(frozen=True)
class Prepared:
    """What a seat has before play begins (R5)."""

    settlements: tuple[Corner, ...] = ()
    cities: tuple[Corner, ...] = ()
    roads: tuple[Edge, ...] = ()
    ships: tuple[Edge, ...] = ()
    hand: Cards = NO_CARDS
    development: tuple[str, ...] = ()
    knights: int = 0


@dataclass(frozen=True, eq=False)
class Scenario:
    """Get one from `read_scenario`. Two scenarios are the same if their text and options are."""

    source: str
    options: Mapping[str, Any]
    name: str
    about: str
    players: tuple[int, int]
    points: int
    drawn: Board  # as the file has it, before the pool is dealt
    undealt_harbours: tuple[Edge, ...] = ()
    pool: Pool = field(default_factory=Pool)
    robber: Hex | None = None
    setup_rounds: int = 2
    setup_on: tuple[Hex, ...] = ()
    pieces: Pieces = field(default_factory=Pieces)
    bank: int | None = None
    deck: tuple[str, ...] | None = None
    prepared: Mapping[Seat, Prepared] = field(default_factory=dict)
    twists: tuple[ActiveTwist, ...] = ()  # `twists_of` gives them with all their hooks
    turn_limit: int | None = None

    # Settings that twists may change.
    trophies: frozenset[str] = frozenset({LONGEST_ROUTE, LARGEST_ARMY})
    has_robber: bool = True
    hand_limit: int = 7

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scenario) and (self.source, self.options) == (other.source, other.options)

    def __hash__(self) -> int:
        return hash(self.source)

    def bank_for(self, players: int) -> Cards:
        standard = 19 if players <= 4 else 24
        return Cards._make([standard if self.bank is None else self.bank] * 5)

    def deck_for(self, players: int) -> tuple[str, ...]:
        standard = spread(_SMALL_DECK if players <= 4 else _LARGE_DECK)
        return standard if self.deck is None else self.deck

    def twist(self, kind: type[T]) -> T | None:
        """The twist of that class, if it is on."""
        return next((twist for twist in self.twists if isinstance(twist, kind)), None)

    def setup_hexes(self, board: Board) -> frozenset[Hex]:
        """The hexes of the islands that are open in set-up (R7)."""
        named = self.setup_on or self.drawn.land
        return frozenset[Hex]().union(*(island for island in board.islands if not island.isdisjoint(named)))


def bytes_held_by(scenario: Scenario) -> int:
    """An estimate, for caches."""
    return BYTES_OF_A_HEX * len(scenario.drawn.terrain) + 4 * len(scenario.source)
