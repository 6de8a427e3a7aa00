"""Corners that are closed in set-up."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rules.board.board import pips
from rules.board.places import Corner, Place
from rules.frame.editing import (
    PlaceKey,
    Start,
)
from rules.frame.limits import Limit, Never, Subject
from rules.frame.options import list_of, option, place
from rules.frame.twist import Mark, Twist, twists_of
from rules.state.message import Message, in_context
from rules.state.scenario import Scenario
from rules.state.seats import Seat
from rules.state.table import Table


@dataclass(frozen=True, kw_only=True)
class NoSetup(Twist[None]):
    name = "no_setup"
    title = Message("Closed corners")
    summary = Message("Some corners take no settlement in set-up.")
    place_keys = (PlaceKey(("corners",), "corner", in_context("place on a map", "closed corner")),)
    example = 'corners = ["D4.12"]'

    corners: tuple[Corner, ...] = option(
        list_of(place("corner")),
        Message("The corners that take no settlement in set-up."),
        label=in_context("editor field", "Corners"),
    )

    def explain(self) -> Message:
        return Message("The marked corners take no settlement in set-up. Afterwards they are ordinary.")

    def remarks(self, scenario: Scenario) -> Iterable[str]:
        if not self.corners:
            yield "No corner is closed. Name one in `corners`."

    @classmethod
    def start(cls, scenario: Scenario) -> Start:
        """The corner that yields most."""
        board = scenario.drawn
        corners = board.grid.in_order(board.grid.corners_around(scenario.setup_hexes(board)))
        corners.sort(key=lambda corner: sum(pips(board.numbers.get(hex_)) for hex_ in board.grid.hexes_at[corner]))
        return Start({"corners": corners[-1:]})

    def named_places(self) -> Iterable[Place]:
        return self.corners

    def veto(self, table: Table, seat: Seat, subject: Subject) -> Iterable[Limit]:
        if subject is Subject.SETTLEMENT and table.in_setup:
            yield Never(frozenset(self.corners), "closed_in_setup", Message("{place} takes no settlement in set-up."))

    def show(self, table: Table) -> dict[str, Any]:
        return {"corners": table.board.grid.in_order(set(self.corners))}

    def marks(self, table: Table) -> Iterable[Mark]:
        if table.in_setup:
            taken = {
                mark.place for twist in twists_of(table.scenario) if twist is not self for mark in twist.marks(table)
            }
            yield from (
                Mark(corner, "cross", Message("closed in set-up")) for corner in self.corners if corner not in taken
            )
