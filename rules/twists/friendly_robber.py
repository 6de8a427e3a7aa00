"""House rule: a seat with few points is not robbed."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.actions.robber import robber_limits
from rules.frame.limits import Limit, Never, Subject, passing
from rules.frame.twist import Twist, twists_of
from rules.state.message import Message
from rules.state.seats import Seat
from rules.state.table import Table

MOST_POINTS_SPARED = 2

_KEEPS_OFF = Message("The robber keeps off {place}, as a seat with few points builds there.")


@dataclass(frozen=True, kw_only=True)
class FriendlyRobber(Twist[None]):
    name = "friendly_robber"
    title = Message("Friendly robber")
    summary = Message("A seat with few points is never robbed.")
    optional = True

    def explain(self) -> Message:
        return Message(
            "A seat with {points} points or fewer, not counting point cards, is never robbed, and the "
            "robber keeps off its hexes unless it has nowhere else to go.",
            points=MOST_POINTS_SPARED,
        )

    def spares(self, table: Table, seat: Seat) -> bool:
        return table.open_points(seat) <= MOST_POINTS_SPARED

    def veto(self, table: Table, seat: Seat, subject: Subject) -> Iterable[Limit]:
        if subject is not Subject.ROBBER:
            return
        spared = [other for other in table.seats_after(seat) if self.spares(table, other)]
        hexes = {hex_ for other in spared for hex_ in table.board.grid.hexes_beside(table.buildings(other))}
        vetoes = [
            limit
            for twist in twists_of(table.scenario)
            if twist is not self
            for limit in twist.veto(table, seat, subject)
        ]
        if passing([*robber_limits(table), *vetoes]) - hexes:
            yield Never(hexes, "friendly_robber", _KEEPS_OFF)
