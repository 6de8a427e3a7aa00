"""Placing a harbour, which both `gifts` and `free_harbours` do."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.board.board import ANY_HARBOUR
from rules.board.places import Edge
from rules.frame.forms import Form
from rules.frame.limits import Limit, Never, Only
from rules.frame.options import HARBOUR_TRADES
from rules.state.draft import Draft
from rules.state.events import Event
from rules.state.message import Message, SeatName
from rules.state.names import resource_name
from rules.state.seats import Seat
from rules.state.table import Table

HARBOUR = Form(
    "harbour",
    f"harbour {{edge}} [{{trade:{'|'.join(HARBOUR_TRADES)}}}]",
    Message("Put a harbour on a coast."),
    "harbour D4.3 ore",
    label=Message("Harbour"),
)


@dataclass
class HarbourPlaced(Event):
    """A seat put a harbour on a coast."""

    type = "harbour_placed"
    seat: Seat
    edge: Edge
    trade: str

    def sentence(self) -> Message:
        message = for_harbour(
            self.trade,
            Message("{seat} placed a 3:1 harbour at {place}."),
            Message("{seat} placed a 2:1 {resource} harbour at {place}."),
        )
        return message.with_params(seat=SeatName(self.seat), place=self.edge)


def for_harbour(trade: str, general: Message, special: Message) -> Message:
    """The message about a 3:1 harbour, or the one about a 2:1 harbour with its {resource} filled in."""
    return general if trade == ANY_HARBOUR else special.with_params(resource=resource_name(trade))


def coast_limits(table: Table) -> Iterator[Limit]:
    board = table.board
    yield Only(board.coasts, "not_a_coast", Message("A harbour lies between land and sea, and {place} does not."))
    crowded = board.grid.edges_from(board.harbours_at)
    yield Never(crowded, "too_close", Message("{place} shares a corner with another harbour."))


def put_harbour(draft: Draft, edge: Edge, trade: str) -> None:
    draft.board = replace(draft.board, harbours={**draft.board.harbours, edge: trade})


def take_spare_harbour(draft: Draft) -> str:
    """The next of the pool's harbours that have no place yet."""
    trade, *rest = draft.board.spare_harbours
    draft.board = replace(draft.board, spare_harbours=tuple(rest))
    return trade
