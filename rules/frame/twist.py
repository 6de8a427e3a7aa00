"""The base class of twists. Every hook has a default that changes nothing."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar, cast

from rules.board.board import Board
from rules.board.places import Corner, Hex, Place
from rules.frame.editing import PlaceKey, Start
from rules.frame.forms import Action
from rules.frame.limits import Limit, Subject
from rules.frame.rule import Decision, Rule, Step
from rules.state.cards import Cards
from rules.state.codec import encode
from rules.state.draft import Draft
from rules.state.events import Event
from rules.state.message import Message
from rules.state.names import TERRAIN_NAMES
from rules.state.refusal import Reason
from rules.state.scenario import Scenario
from rules.state.seats import Seat
from rules.state.table import Table

Memory = TypeVar("Memory")

Symbol = Literal[
    "raider", "waypoint", "armed", "lane", "tower", "flag", "hut", "star", "card", "anchor", "pillar", "cross"
]


class Mark(NamedTuple):
    """Something that a twist has the picture draw."""

    place: Place
    symbol: Symbol
    meaning: Message  # for the picture's key and for screen readers
    text: str = ""  # a few characters on or beside the symbol
    seat: Seat | None = None
    words: Message | None = None  # to say in place of a `text` that is a word of ours

    @property
    def label(self) -> Message | str:
        return self.words or self.text


class Goal(NamedTuple):
    """Something that a twist makes worth doing, for bots and suggestions. `worth` is in points, roughly.

    `settle` is about a corner, `lay` about an edge, `ship` about an edge that only a ship earns, `act` about one
    action (legal now, or once `cost` is in hand), and `buy` about development cards.
    """

    kind: Literal["settle", "lay", "ship", "act", "buy"]
    worth: float
    why: Message  # follows a command in a mail: `to claim a new island`
    place: Place | None = None
    action: Action | None = None
    cost: Cards | None = None


@dataclass(frozen=True, kw_only=True)
class Twist(Generic[Memory]):
    """A named mechanic. Its fields, declared by `option`, are its keys in the scenario file.

    What it remembers is one frozen dataclass, kept in the state under its name, so snapshots and undo need nothing
    from it. That memory is public: whatever must stay hidden is left to chance until it is shown.
    """

    name: ClassVar[str]
    title: ClassVar[Message]
    summary: ClassVar[Message | None] = None  # one sentence, for an author who is choosing twists
    point_source: ClassVar[Message | None] = None  # what its points are called in a score, if not by its title
    example: ClassVar[str] = ""  # its keys, as TOML
    place_keys: ClassVar[tuple[PlaceKey, ...]] = ()
    order: ClassVar[int] = 50  # twists react in rising order, and a later one's rule replaces an earlier one's
    optional: ClassVar[bool] = False  # whoever makes a game may switch it on or off
    requires: ClassVar[Mapping[str, str]] = {}  # other twists, each with the reason
    excludes: ClassVar[Mapping[str, str]] = {}
    needs_ships: ClassVar[bool] = False
    terrains: ClassVar[Mapping[str, Message]] = {}  # face-down cells that it adds to maps, with their names
    position_keys: ClassVar[tuple[str, ...]] = ()  # keys of `show` that stand at the top of every position

    memory_type: ClassVar[type | None] = None
    rules: ClassVar[tuple[Rule, ...]] = ()  # new ones, or replacements for the same command and decision
    decisions: ClassVar[tuple[Decision, ...]] = ()
    steps: ClassVar[Mapping[str, Step]] = {}  # new ones, or replacements by name

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        TERRAIN_NAMES.update(cls.terrains)

    def explain(self) -> Message:
        """A paragraph of rules for players."""
        raise NotImplementedError

    def rules_among(self, twists: Iterable[object]) -> list[Rule]:
        """Its rules, but for those that build on a twist that is off."""
        on = {None, *map(type, twists)}
        return [rule for rule in self.rules if rule.builds_on in on]

    # Reading a scenario

    def adjust(self, scenario: Scenario) -> Scenario:
        """Change the scenario's settings, such as the hand limit."""
        return scenario

    def check(self, scenario: Scenario) -> Iterable[str]:
        """What is wrong with the twist's keys on this map, each with the fix."""
        return ()

    def remarks(self, scenario: Scenario) -> Iterable[str]:
        """What makes the twist idle or unfair on this map, each with the fix. It stops nothing."""
        return ()

    @classmethod
    def start(cls, scenario: Scenario) -> Start:
        """How an editor switches it on, in a scenario that does not have it yet."""
        return Start(tomllib.loads(cls.example))

    def named_places(self) -> Iterable[Place]:
        """The places that its keys name."""
        return ()

    def unnumbered(self, board: Board) -> Iterable[Hex]:
        """The hexes that start without a number."""
        return ()

    def pinned(self, board: Board) -> Iterable[Hex]:
        """The hexes that stay as drawn when the board is shuffled."""
        return ()

    def harbours_wanted(self) -> int:
        """How many harbours it takes from the pool."""
        return 0

    def most_points(self, scenario: Scenario) -> int:
        """An upper bound on what it can give one seat."""
        return 0

    def name_of(self, word: str) -> Message | str:
        """What players read for one of its `own_words`."""
        return word

    def own_words(self) -> Iterable[str]:
        """What the `word` slots of its commands take in this scenario, so that other words in a mail stay prose."""
        return ()

    # Play

    def adapt_deck(self, deck: tuple[str, ...], players: int) -> tuple[str, ...]:
        """The sorted development cards to play with, given those that no seat starts with."""
        return deck

    def setup(self, draft: Draft) -> None:
        """Place its pieces and set its first memory, after the deal and the prepared pieces."""

    def forbid(self, table: Table, seat: Seat, action_type: str) -> Reason | None:
        """Why a command cannot be played now, whatever its arguments."""
        return None

    def veto(self, table: Table, seat: Seat, subject: Subject) -> Iterable[Limit]:
        return ()

    def anchors(self, table: Table, seat: Seat) -> Iterable[Corner]:
        """Corners that hold the seat's ships in place as its buildings do."""
        return ()

    def spares(self, table: Table, seat: Seat) -> bool:
        """Whether the seat may not be robbed."""
        return False

    def react(self, draft: Draft, event: Event) -> None:
        """Called for every event as it is emitted."""

    def after_move(self, draft: Draft) -> None:
        """Called after each whole command, before trophies and the verdict."""

    def points(self, table: Table, seat: Seat) -> int:
        return 0

    def allows_win(self, table: Table, seat: Seat) -> bool:
        """Whether the seat may win on points. For a win by other means, call `draft.win`."""
        return True

    # Showing

    def show(self, table: Table) -> dict[str, Any]:
        """Its public state, for `twists` in the position."""
        shown: dict[str, Any] = encode(table.memories.get(self.name)) or {}
        return shown

    def marks(self, table: Table) -> Iterable[Mark]:
        return ()

    def status(self, table: Table) -> Iterable[Message]:
        """Sentences on how things stand, for readers who have no picture."""
        return ()

    def advise(self, table: Table, seat: Seat) -> Iterable[Goal]:
        return ()

    # Its memory

    def memory(self, table: Table) -> Memory:
        memory: Memory = table.memories[self.name]
        return memory

    def remember(self, draft: Draft, memory: Memory) -> None:
        draft.memories = {**draft.memories, self.name: memory}

    def update(self, draft: Draft, **changes: Any) -> None:
        self.remember(draft, replace(draft.memories[self.name], **changes))

    @classmethod
    def of(cls: "type[AnyTwist]", table: Table) -> "AnyTwist":
        """This twist as the game has it. For its own rules, which run only when it is on."""
        twist = table.scenario.twist(cls)
        assert twist is not None
        return twist


AnyTwist = TypeVar("AnyTwist", bound=Twist[Any])


def twists_of(scenario: Scenario) -> tuple[Twist[Any], ...]:
    """The twists that are on, with all their hooks. The state lies below this module and knows only a few."""
    return cast("tuple[Twist[Any], ...]", scenario.twists)


def vetoes(table: Table, seat: Seat, subject: Subject) -> Iterator[Limit]:
    for twist in twists_of(table.scenario):
        yield from twist.veto(table, seat, subject)
