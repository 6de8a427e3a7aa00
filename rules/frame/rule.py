"""Rules, the decisions that they answer, and the steps between decisions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from rules.board.places import Place
from rules.frame.forms import Form
from rules.frame.limits import Limit, expect_within, passing
from rules.state.cards import Cards
from rules.state.draft import Draft
from rules.state.message import Message, Param
from rules.state.refusal import Reason
from rules.state.seats import Seat
from rules.state.state import State
from rules.state.table import Table, Task

Args = tuple[Any, ...]
Step = Callable[[Draft, Task], None]


def _first_seat(table: Table) -> Sequence[Seat]:
    seat = table.task.seat
    return (seat,) if seat else ()


class Ask(NamedTuple):
    """What a seat must do, for each kind of reader."""

    request: Message  # to the seat: `Please discard 4 cards.`
    report: Message  # to the others: `The game is waiting for {seat} to discard 4 cards.` The engine fills in {seat}.
    heading: Message  # for a subject line: `Discard 4 cards`

    def with_params(self, **params: Param) -> "Ask":
        return Ask._make(message.with_params(**params) for message in self)


@dataclass(frozen=True)
class Decision:
    """A kind of task that waits for a seat."""

    kind: str
    waiting_for: str  # its public name, which several kinds may share
    ask: Callable[[Table, Seat], Ask]
    awaited: Callable[[Table], Sequence[Seat]] = _first_seat
    lapses: bool = True  # it is skipped when the seat has no legal answer
    on_lapse: Step | None = None


class Rule:
    """One command during some decisions. The engine takes the price; `perform` does the rest on a draft."""

    form: ClassVar[Form]
    during: ClassVar[tuple[str, ...]]  # kinds of decision; empty for all
    anyone: ClassVar[bool] = False  # also open to seats that are not awaited
    listed: ClassVar[bool] = True  # whether the legal list holds it (R46)
    builds_on: ClassVar[type | None] = None  # another twist, without which the rule is left out
    cost: ClassVar[Cards | None] = None
    buys: ClassVar[Message | None] = None  # what the cost pays for, as a bare noun for the price list
    card: ClassVar[str] = ""  # the development card that it takes
    hint: ClassVar[Message | None] = None  # added to a refusal, with the legal {places} filled in

    def price(self, table: Table, seat: Seat) -> Cards | None:
        return self.cost

    def obstacle(self, state: State, seat: Seat) -> Reason | None:
        """Why the command cannot be played now, whatever its arguments."""
        return None

    def choices(self, state: State, seat: Seat) -> Iterable[Args]:
        """The arguments to list as legal (R46)."""
        return ((),)

    def check(self, state: State, seat: Seat, args: Args) -> Args:
        """Refuse bad arguments. Returns them with whatever was left out filled in."""
        return args

    def perform(self, draft: Draft, seat: Seat, *args: Any, **keywords: Any) -> None:
        raise NotImplementedError


class PlaceRule(Rule):
    """A rule whose one argument is a place."""

    def limits(self, table: Table, seat: Seat) -> Iterator[Limit]:
        raise NotImplementedError

    def places(self, table: Table, seat: Seat) -> list[Place]:
        return table.board.grid.in_order(passing(self.limits(table, seat)))

    def choices(self, state: State, seat: Seat) -> Iterable[Args]:
        return [(place,) for place in self.places(state, seat)]

    def check(self, state: State, seat: Seat, args: Args) -> Args:
        expect_within(self.limits(state, seat), args[0])
        return args
