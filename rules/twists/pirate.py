"""The pirate (R37)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from rules.actions.robber import MoveFigure
from rules.board.board import SEA
from rules.board.places import Hex, Place
from rules.frame.editing import (
    PlaceKey,
    Start,
)
from rules.frame.forms import Form
from rules.frame.limits import Limit, Never, Only, Subject
from rules.frame.options import option, place
from rules.frame.rule import Ask
from rules.frame.twist import Mark, Twist
from rules.state.draft import Draft
from rules.state.events import Event
from rules.state.message import Message, PlaceName, SeatName, in_context
from rules.state.scenario import Scenario
from rules.state.seats import Seat
from rules.state.table import Table

_NOT_SEA = Message("The pirate must go to a sea hex, and {place} is not one.")
_SAME_PLACE = Message("The pirate is on {place} already and must move.")


@dataclass
class PirateMoved(Event):
    """The pirate went to another hex."""

    type = "pirate_moved"
    roams = True
    seat: Seat
    hex: Hex

    def sentence(self) -> Message:
        return Message("{seat} moved the pirate to {place}.", seat=SeatName(self.seat), place=PlaceName(self.hex))


class MovePirate(MoveFigure):
    form = Form(
        "pirate",
        "pirate {hex} [{victim:seat}]",
        Message("Move the pirate in place of the robber, and steal a card from a seat that has a ship there."),
        "pirate E7 blue",
        also=("[move] pirate [to] {hex} [steal] [rob] [card] [from] [{victim:seat}]",),
        label=Message("Pirate"),
    )
    ask = Ask(
        Message("Please move the robber or pirate."),
        Message("The game is waiting for {seat} to move the robber or pirate."),
        Message("Move the robber or pirate"),
    )
    no_victim = Message(
        "You cannot rob {victim} at {place}: a victim is another seat with a ship on the hex and a card in hand."
    )

    def limits(self, table: Table, seat: Seat) -> Iterator[Limit]:
        yield Only(table.board.sea, "not_sea", _NOT_SEA)
        if at := Pirate.of(table).memory(table).at:
            yield Never({at}, "same_place", _SAME_PLACE)

    def hexes_held(self, table: Table, seat: Seat) -> set[Hex]:
        return table.board.grid.hexes_beside(table.ships[seat])

    def move_figure(self, draft: Draft, seat: Seat, hex_: Hex) -> None:
        Pirate.of(draft).update(draft, at=hex_)
        draft.emit(PirateMoved(seat, hex_))


@cache  # the limit is asked for at every move
def _blocked_from(hex_: Hex) -> Message:
    return Message("The pirate on {hex} lets no ship come to or leave {place}.", hex=hex_)


@dataclass(frozen=True)
class PirateMemory:
    at: Hex | None


@dataclass(frozen=True, kw_only=True)
class Pirate(Twist[PirateMemory]):
    name = "pirate"
    title = Message("Pirate")
    summary = Message("A pirate at sea blocks ships and robs their owners.")
    place_keys = (PlaceKey(("at",), "hex", in_context("place on a map", "pirate"), "one"),)
    example = 'at = "A1"'
    optional = True
    position_keys = ("pirate",)
    memory_type = PirateMemory
    rules = (MovePirate(),)

    at: Hex | None = option(
        place("hex"),
        Message("The sea hex on which it starts; without it, off the board."),
        default=None,
        label=in_context("editor field", "At"),
    )

    def explain(self) -> Message:
        return Message(
            "On a 7 or with a knight you may move the pirate to a sea hex in place of the robber, and steal a card "
            "from a seat with a ship there. No ship is built on, moved to or moved from the edges of its hex."
        )

    def check(self, scenario: Scenario) -> Iterable[str]:
        if self.at and scenario.drawn.terrain[self.at] != SEA:
            yield f"The pirate must start at sea, but {self.at} is {scenario.drawn.terrain[self.at]}. Name a sea hex."

    @classmethod
    def start(cls, scenario: Scenario) -> Start:
        sea = scenario.drawn.grid.in_order(scenario.drawn.sea)
        return Start({"at": sea[0]} if sea else {})

    def named_places(self) -> Iterable[Place]:
        return [self.at] if self.at else []

    def setup(self, draft: Draft) -> None:
        self.remember(draft, PirateMemory(None if SEA in draft.scenario.pool.terrain else self.at))

    def veto(self, table: Table, seat: Seat, subject: Subject) -> Iterable[Limit]:
        at = self.memory(table).at
        if at and subject in (Subject.SHIP, Subject.SHIP_TO_MOVE):
            yield Never(table.board.grid.edges_of[at], "pirate_blocks", _blocked_from(at))

    def show(self, table: Table) -> dict[str, Any]:
        return {"pirate": self.memory(table).at}

    def marks(self, table: Table) -> Iterable[Mark]:
        if at := self.memory(table).at:
            yield Mark(at, "raider", Message("pirate"))

    def status(self, table: Table) -> Iterable[Message]:
        if at := self.memory(table).at:
            yield Message("The pirate is on {place}.", place=at)
