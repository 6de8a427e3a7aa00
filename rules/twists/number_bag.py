"""Outer islands that get their numbers when they are reached: from a bag, and then off the main island."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from rules.actions.building import Laid
from rules.board.board import PRODUCING, RED_NUMBERS, Board
from rules.board.places import Hex, Place
from rules.frame.editing import (
    PlaceKey,
    Start,
    main_island,
    name_of,
    room_beside,
    with_island,
)
from rules.frame.forms import Form
from rules.frame.limits import Limit, Never, Only, passing
from rules.frame.options import dice_number, list_of, option, place
from rules.frame.rule import Ask, Decision, PlaceRule
from rules.frame.twist import Goal, Twist
from rules.state.cards import without_one
from rules.state.draft import Draft
from rules.state.events import Event
from rules.state.message import CommandText, Listing, Message, PlaceName, SeatName, in_context, plural
from rules.state.scenario import Scenario
from rules.state.seats import Seat
from rules.state.table import Table, Task
from rules.twists.barren import barren_hexes

MOVE_NUMBER = "number"

_TO_NUMBER = Message("to number new land")


@dataclass
class HexNumbered(Event):
    """A blank hex got a number: out of the bag, or from the hex `origin` of the main island."""

    type = "hex_numbered"
    seat: Seat
    hex: Hex
    number: int
    origin: Hex | None = None

    def sentence(self) -> Message:
        if self.origin:
            message = Message("{seat} moved the {number} from {origin} to {place}.", origin=self.origin)
        else:
            message = Message("{seat} drew the number {number} for {place}.")
        return message.with_params(seat=SeatName(self.seat), number=self.number, place=PlaceName(self.hex))


@dataclass(frozen=True)
class NumberBagMemory:
    bag: tuple[int, ...]  # sorted: which comes next is decided only when it is drawn
    blank: frozenset[Hex]
    main: frozenset[Hex]


class MoveNumber(PlaceRule):
    form = Form(
        MOVE_NUMBER,
        "number {hex}",
        Message("Move the number of a hex of the main island to the blank hex that you reached."),
        "number C3",
        also=("[move] number from {hex}",),
        label=Message("Move a number"),
    )
    during = (MOVE_NUMBER,)
    hint = Message("You can take the number of {places}.")

    def limits(self, table: Table, seat: Seat) -> Iterator[Limit]:
        """While no hex meets all the conditions, the last one is dropped."""
        numbered = NumberBag.of(table).memory(table).main.intersection(table.board.numbers)
        limits = [
            Only(numbered, "no_number", Message("{place} is no numbered hex of the main island.")),
            *_conditions(table, seat),
        ]
        while len(limits) > 1 and not passing(limits):
            limits.pop()
        return iter(limits)

    def perform(self, draft: Draft, seat: Seat, origin: Hex) -> None:
        blank, numbers = draft.task.place, dict(draft.board.numbers)
        assert blank is not None
        number = numbers.pop(origin)
        draft.done(seat)
        draft.board = replace(draft.board, numbers=numbers)
        NumberBag.of(draft).give_number(draft, seat, blank, number, origin)


def _conditions(table: Table, seat: Seat) -> Iterator[Limit]:
    grid, numbers, blank = table.board.grid, table.board.numbers, table.task.place
    assert blank is not None
    reds = {hex_ for hex_, number in numbers.items() if number in RED_NUMBERS}
    if reds & grid.next_hexes[blank]:
        message = Message("{blank} touches a 6 or 8, so it cannot take the one on {place}.", blank=blank)
        yield Never(reds, "red_numbers", message)
    yields = ([hex_ for hex_ in grid.hexes_at[corner] if hex_ in numbers] for corner in table.all_buildings())
    only_sources = {hexes[0] for hexes in yields if len(hexes) == 1}
    yield Never(only_sources, "last_number", Message("A building on {place} would be left with no number at all."))
    yield Only(grid.hexes_beside(table.buildings(seat)), "not_your_hex", Message("You have no building on {place}."))


def _ask(table: Table, seat: Seat) -> Ask:
    assert table.task.place is not None
    return Ask(
        Message("Please move a number from the main island to {place}."),
        Message("The game is waiting for {seat} to move a number from the main island to {place}."),
        Message("Move a number from the main island to {place}"),
    ).with_params(place=table.task.place)


@dataclass(frozen=True, kw_only=True)
class NumberBag(Twist[NumberBagMemory]):
    name = "number_bag"
    title = Message("Number bag")
    summary = Message("Outer islands get their numbers only when a road or ship reaches them.")
    place_keys = (PlaceKey(("main",), "hex", in_context("place on a map", "main island"), "one"),)
    example = 'main = "E5"\nnumbers = [2, 3, 4, 5, 9, 10, 11]'
    order = 20
    memory_type = NumberBagMemory
    rules = (MoveNumber(),)
    decisions = (Decision(MOVE_NUMBER, MOVE_NUMBER, _ask),)

    main: Hex = option(
        place("hex"), Message("Name a hex of the main island."), label=in_context("editor field", "Main")
    )
    numbers: tuple[int, ...] = option(
        list_of(dice_number), Message("What the bag holds."), default=(), label=in_context("editor field", "Numbers")
    )

    def explain(self) -> Message:
        return Message(
            "A blank hex gets a number out of the bag when a road or ship reaches it. Once the bag is empty you take "
            "one off the main island with `{number}`, from a hex where you have a building, which then yields nothing.",
            number=CommandText("number C3"),
        )

    def check(self, scenario: Scenario) -> Iterable[str]:
        board = scenario.drawn
        if not board.island_at(self.main):
            yield f"`main` is {self.main}, which is {board.terrain[self.main]}. Name a hex of the main island."
        elif self.main in barren_hexes(scenario, board):
            yield f"The island at {self.main} cannot be both `barren` and the `main` of `number_bag`. Name another."

    def remarks(self, scenario: Scenario) -> Iterable[str]:
        if not self.unnumbered(scenario.drawn):
            yield "No hex is blank, so the bag is never used. Take the numbers off an outer island."

    @classmethod
    def start(cls, scenario: Scenario) -> Start:
        board, main = scenario.drawn, name_of(main_island(scenario.drawn, scenario.setup_on))
        blank = cls(main=main).unnumbered(board)
        setup_on = list(scenario.setup_on) or [name_of(each) for each in board.islands if each.isdisjoint(blank)]
        if not blank:
            board = with_island(board, room_beside(board, rows=4, columns=1), has_numbers=False)
        return Start({"main": main, "numbers": [4, 5, 9, 10]}, board, {("setup_on",): setup_on})

    def named_places(self) -> Iterable[Place]:
        return [self.main]

    def unnumbered(self, board: Board) -> frozenset[Hex]:
        outer = board.land - board.island_at(self.main)
        return frozenset(hex_ for hex_ in outer if board.terrain[hex_] in PRODUCING and hex_ not in board.numbers)

    def setup(self, draft: Draft) -> None:
        blank = self.unnumbered(draft.board) - barren_hexes(draft.scenario, draft.board)
        self.remember(draft, NumberBagMemory(tuple(sorted(self.numbers)), blank, draft.board.island_at(self.main)))

    def react(self, draft: Draft, event: Event) -> None:
        if not isinstance(event, Laid):
            return
        for hex_ in draft.board.grid.hexes_at_ends(event.edge):
            memory = self.memory(draft)
            if hex_ in memory.blank and memory.bag:
                number = int(draft.chance.reveal_one("bag", [str(number) for number in memory.bag]))
                self.update(draft, bag=without_one(memory.bag, number))
                self.give_number(draft, event.seat, hex_, number)
            elif hex_ in memory.blank:
                draft.owe(Task(MOVE_NUMBER, event.seat, place=hex_))

    def give_number(self, draft: Draft, seat: Seat, hex_: Hex, number: int, origin: Hex | None = None) -> None:
        draft.board = replace(draft.board, numbers={**draft.board.numbers, hex_: number})
        self.update(draft, blank=self.memory(draft).blank - {hex_})
        draft.emit(HexNumbered(seat, hex_, number, origin))

    def status(self, table: Table) -> Iterable[Message]:
        memory = self.memory(table)
        if memory.blank and memory.bag:
            yield plural(
                "{count} hex is still blank, and the bag holds {numbers}.",
                "{count} hexes are still blank, and the bag holds {numbers}.",
                len(memory.blank),
                numbers=Listing(memory.bag, most=20),
            )
        elif memory.blank:
            yield plural(
                "{count} hex is still blank, and the bag is empty.",
                "{count} hexes are still blank, and the bag is empty.",
                len(memory.blank),
            )

    def advise(self, table: Table, seat: Seat) -> Iterable[Goal]:
        grid = table.board.grid
        for corner in grid.in_order(grid.corners_around(self.memory(table).blank)):
            yield Goal("settle", 0.4, _TO_NUMBER, place=corner)
