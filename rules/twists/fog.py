"""Face-down hexes that are explored by road and ship."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import cycle, islice
from typing import Any

from rules.actions.building import Laid, Settled
from rules.actions.gold import owe_gold
from rules.board.board import GOLD, PRODUCING, Board
from rules.board.places import Hex
from rules.frame.editing import (
    Start,
    room_beside,
    with_hexes,
)
from rules.frame.options import DEALT_TERRAINS, dice_number, flag, list_of, option, pile
from rules.frame.twist import Goal, Twist
from rules.state.cards import RESOURCES, Cards, without_one
from rules.state.draft import Draft
from rules.state.events import BANK, Event, Transfer
from rules.state.message import Message, SeatName, in_context, plural, sentences
from rules.state.names import hex_label
from rules.state.scenario import Scenario
from rules.state.seats import Seat
from rules.state.table import Table

FOG = "fog"

_FIRST_TERRAINS = ("ore", "grain", "sea", "gold", "wood", "brick", "sea", "wool")

_TO_LIFT = Message("to lift the fog")


@dataclass
class FogLifted(Event):
    """A fog hex was turned over. `reward` is the card that its finder got, or `gold` for one of its choice."""

    type = "fog_lifted"
    reveals = True
    seat: Seat
    hex: Hex
    terrain: str
    number: int | None
    reward: str | None

    def transfers(self) -> list[Transfer]:
        return [Transfer(BANK, self.seat, Cards.of(self.reward))] if self.reward in RESOURCES else []

    def sentence(self) -> Message:
        if self.reward and self.reward in RESOURCES:
            message = Message(
                "{seat} found {terrain} in the fog at {place}, and got {cards}.", cards=Cards.of(self.reward)
            )
        else:
            message = Message("{seat} found {terrain} in the fog at {place}.")
        return message.with_params(
            seat=SeatName(self.seat), terrain=hex_label(self.terrain, self.number), place=self.hex
        )


@dataclass(frozen=True)
class FogMemory:
    """Sorted piles: which hex comes next is decided only when it is lifted."""

    terrain: tuple[str, ...]
    numbers: tuple[int, ...]


def fog_hexes(board: Board) -> list[Hex]:
    return [hex_ for hex_ in board.grid.hexes if board.terrain[hex_] == FOG]


@dataclass(frozen=True, kw_only=True)
class Fog(Twist[FogMemory]):
    name = FOG
    title = Message("Fog")
    summary = Message("Hexes lie face down until a road or ship reaches them.")
    example = "terrain = { sea = 1, ore = 1 }\nnumbers = [6]"
    order = 10
    terrains = {FOG: Message("fog")}
    memory_type = FogMemory

    terrain: tuple[str, ...] = option(
        pile("terrain", DEALT_TERRAINS),
        Message("What lies under the fog."),
        default=(),
        label=in_context("editor field", "Terrain"),
    )
    numbers: tuple[int, ...] = option(
        list_of(dice_number),
        Message("The numbers for land out of the fog."),
        default=(),
        label=in_context("editor field", "Numbers"),
    )
    setup_reward: bool = option(
        flag,
        Message("Whether fog lifted in set-up gives a card."),
        default=True,
        label=in_context("editor field", "Setup reward"),
    )

    def explain(self) -> Message:
        if self.setup_reward:
            reward = Message("If it is land, it gets a number and you get one card of its resource.")
        else:
            reward = Message("If it is land, it gets a number and you get one card of its resource, except in set-up.")
        return sentences(Message("A road or ship whose end touches fog turns that hex over."), reward)

    def check(self, scenario: Scenario) -> Iterable[str]:
        hexes, grid = fog_hexes(scenario.drawn), scenario.drawn.grid
        if len(self.terrain) < len(hexes):
            yield f"The map has {len(hexes)} fog cells, but `terrain` holds only {len(self.terrain)}. Add more."
        producing = sum(terrain in PRODUCING for terrain in self.terrain)
        if len(self.numbers) < producing:
            yield f"`terrain` holds {producing} producing hexes, but `numbers` only {len(self.numbers)}. Add more."
        shrouded = grid.corners_around(hexes)
        for edge in (*scenario.drawn.harbours, *scenario.undealt_harbours):
            if edge in grid.edges_around(hexes):
                yield f"The harbour at {edge} touches fog. Move it to another coast."
        for seat, prepared in scenario.prepared.items():
            pieces = (*prepared.settlements, *prepared.cities, *prepared.roads, *prepared.ships)
            for piece in pieces:
                if not shrouded.isdisjoint(grid.ends.get(piece, (piece,))):
                    yield f"The piece that {seat} has at {piece} touches fog. Move it away."

    def remarks(self, scenario: Scenario) -> Iterable[str]:
        if not fog_hexes(scenario.drawn):
            yield "The map has no `fog` cell, so there is nothing to explore. Paint some."

    @classmethod
    def start(cls, scenario: Scenario) -> Start:
        board = scenario.drawn
        if not fog_hexes(board):
            board = with_hexes(board, room_beside(board, rows=4, columns=1), FOG)
        terrain = list(islice(cycle(_FIRST_TERRAINS), len(fog_hexes(board))))
        numbers = islice(cycle((5, 9, 4, 10, 6, 8, 3, 11)), sum(each in PRODUCING for each in terrain))
        return Start({"terrain": dict(Counter(terrain)), "numbers": sorted(numbers)}, board)

    def setup(self, draft: Draft) -> None:
        self.remember(draft, FogMemory(self.terrain, tuple(sorted(self.numbers))))

    def react(self, draft: Draft, event: Event) -> None:
        if isinstance(event, Laid):
            touched: Iterable[Hex] = draft.board.grid.hexes_at_ends(event.edge)
        elif isinstance(event, Settled):
            touched = draft.board.grid.hexes_at[event.corner]
        else:
            return
        for hex_ in touched:
            if draft.board.terrain[hex_] == FOG:
                self._lift(draft, event.seat, hex_)

    def _lift(self, draft: Draft, seat: Seat, hex_: Hex) -> None:
        terrain, number = self._draw(draft)
        board = draft.board
        numbers = {**board.numbers, hex_: number} if number else board.numbers
        draft.board = replace(board, terrain={**board.terrain, hex_: terrain}, numbers=numbers)
        reward = None
        if self.setup_reward or not draft.in_setup:
            if terrain == GOLD:
                reward = GOLD
                owe_gold(draft, seat, 1)
            elif terrain in RESOURCES and draft.bank.amount(terrain):
                reward = terrain
                draft.take(seat, Cards.of(terrain))
        draft.emit(FogLifted(seat, hex_, terrain, number, reward))

    def _draw(self, draft: Draft) -> tuple[str, int | None]:
        left, chance = self.memory(draft), draft.chance
        finds: dict[str, tuple[str, int | None]] = {}
        for terrain in set(left.terrain):
            for number in set(left.numbers) if terrain in PRODUCING else {None}:
                finds[f"{terrain}{number or ''}"] = terrain, number

        def draw() -> str:
            terrain = chance.any_of(FOG, left.terrain)
            return f"{terrain}{chance.any_of(FOG, left.numbers)}" if terrain in PRODUCING else terrain

        terrain, number = finds[chance.reveal(draw, finds.__contains__)]
        numbers = without_one(left.numbers, number) if number else left.numbers
        self.remember(draft, FogMemory(without_one(left.terrain, terrain), numbers))
        return terrain, number

    def show(self, table: Table) -> dict[str, Any]:
        left = self.memory(table)
        return {"terrain": {kind: left.terrain.count(kind) for kind in left.terrain}, "numbers": list(left.numbers)}

    def status(self, table: Table) -> Iterable[Message]:
        if hexes := fog_hexes(table.board):
            yield plural("Fog still covers {count} hex.", "Fog still covers {count} hexes.", len(hexes))

    def advise(self, table: Table, seat: Seat) -> Iterable[Goal]:
        grid = table.board.grid
        for edge in grid.in_order(grid.edges_from(grid.corners_around(fog_hexes(table.board)))):
            yield Goal("lay", 0.5, _TO_LIFT, place=edge)
