"""A pirate fleet that sails with every roll, in place of the robber and the pirate."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules.actions.development import PlayKnight
from rules.actions.dice import Rolled
from rules.actions.gold import owe_gold
from rules.actions.robber import ROBBERY, robbable_seats, steal, victim_name
from rules.board.board import SEA
from rules.board.places import Hex, Place
from rules.frame.editing import (
    PlaceKey,
    Start,
    main_island,
    offshore,
)
from rules.frame.forms import Form
from rules.frame.options import Spot, list_of, option, place
from rules.frame.rule import Args, Ask, Decision, Rule
from rules.frame.twist import Goal, Mark, Twist
from rules.state.cards import Cards
from rules.state.draft import Draft
from rules.state.events import BANK, Event, Transfer
from rules.state.message import CommandText, Listing, Message, SeatName, in_context, plural, sentences
from rules.state.names import seat_count
from rules.state.refusal import Reason, Refusal
from rules.state.scenario import Scenario
from rules.state.seats import Seat
from rules.state.state import State
from rules.state.table import Table, Task

STEAL = "steal"

_ASK_TO_STEAL = Ask(
    Message("Please steal a card from another seat."),
    Message("The game is waiting for {seat} to steal a card from another seat."),
    Message("Steal a card from another seat"),
)

_ALL_ARMED = Reason("all_armed", Message("A knight arms one of your ships, and you have none that is not a warship."))


@dataclass
class FleetSailed(Event):
    """The fleet advanced by the lower die, which is also its strength."""

    type = "fleet_sailed"
    roams = True
    hex: Hex
    strength: int

    def sentence(self) -> Message:
        return Message("The fleet sailed to {place} with strength {strength}.", place=self.hex, strength=self.strength)


@dataclass
class FleetAttacked(Event):
    """The fleet attacked a seat, whose `outcome` is `lost`, `tied` or `won`."""

    type = "fleet_attacked"
    seat: Seat
    outcome: str
    lost: Cards

    def transfers(self) -> list[Transfer]:
        return [Transfer(self.seat, BANK, self.lost)]

    def sentence(self) -> Message:
        seat = SeatName(self.seat)
        if self.outcome == "lost":
            return Message("The fleet beat {seat} and took {cards}.", seat=seat, cards=self.lost)
        if self.outcome == "won":
            return Message("{seat} beat the fleet and earned a card.", seat=seat)
        return Message("{seat} held the fleet off.", seat=seat)


@dataclass
class ShipArmed(Event):
    """A knight made one of the seat's ships a warship."""

    type = "ship_armed"
    seat: Seat
    warships: int

    def sentence(self) -> Message:
        return plural(
            "{seat} armed a ship, making {count} warship.",
            "{seat} armed a ship, making {count} warships.",
            self.warships,
            seat=SeatName(self.seat),
        )


class Steal(Rule):
    form = Form(
        STEAL,
        "steal {victim:seat}",
        Message("After a 7, take a random card from any other seat."),
        "steal blue",
        also=("steal [card] from {victim:seat}",),
        label=Message("Steal"),
    )
    during = (STEAL,)

    def choices(self, state: State, seat: Seat) -> Iterable[Args]:
        return [(victim,) for victim in robbable_seats(state, seat)]

    def check(self, state: State, seat: Seat, args: Args) -> Args:
        if args[0] not in robbable_seats(state, seat):
            message = Message(
                "You cannot rob {victim}: a victim is another seat with a card in hand.",
                victim=victim_name(args[0], seat),
            )
            raise Refusal("no_victim", message)
        return args

    def perform(self, draft: Draft, seat: Seat, victim: Seat) -> None:
        draft.done(seat)
        steal(draft, seat, victim)


class ArmShip(PlayKnight):
    def why_useless(self, state: State, seat: Seat) -> Reason | None:
        if Fleet.of(state).warships(state, seat) < len(state.ships[seat]):
            return None
        return _ALL_ARMED

    def take_effect(self, draft: Draft, seat: Seat) -> None:
        fleet = Fleet.of(draft)
        warships = fleet.warships(draft, seat) + 1
        fleet.set_warships(draft, seat, warships)
        draft.emit(ShipArmed(seat, warships))


def _owe_steal(draft: Draft, task: Task) -> None:
    draft.owe_first(Task(STEAL, task.seat))


def _ring(value: Any, spot: Spot) -> tuple[Hex, ...]:
    """People may close the ring by naming its first hex again."""
    hexes: tuple[Hex, ...] = list_of(place("hex"))(value, spot)
    return hexes[:-1] if len(hexes) > 2 and hexes[0] == hexes[-1] else hexes


@dataclass(frozen=True)
class FleetMemory:
    at: Hex | None  # None once the fleet has left
    warships: Mapping[Seat, int]


@dataclass(frozen=True, kw_only=True)
class Fleet(Twist[FleetMemory]):
    name = "fleet"
    title = Message("Pirate fleet")
    summary = Message("A fleet sails with every roll and raids the coast, in place of the robber.")
    place_keys = (
        PlaceKey(("path",), "hex", in_context("place on a map", "path of the fleet"), "ring"),
        PlaceKey(("calm",), "hex", in_context("place on a map", "calm hex")),
    )
    example = 'path = ["A1", "A2", "B1"]\ncalm = []'
    order = 5
    excludes = {"pirate": "the fleet takes the pirate's place"}
    needs_ships = True
    memory_type = FleetMemory
    rules = (Steal(), ArmShip())
    decisions = (Decision(STEAL, STEAL, lambda table, seat: _ASK_TO_STEAL),)
    steps = {ROBBERY: _owe_steal}

    path: tuple[Hex, ...] = option(
        _ring, Message("A closed ring of touching sea hexes."), label=in_context("editor field", "Path")
    )
    calm: tuple[Hex, ...] = option(
        list_of(place("hex")),
        Message("Hexes of the path where it attacks no one."),
        default=(),
        label=in_context("editor field", "Calm"),
    )

    def explain(self) -> Message:
        rule = Message(
            "There is no robber. After each roll the fleet sails on by the lower die and attacks the seats with a "
            "building on its hex, with that die as its strength. With fewer warships you lose a card, and one more "
            "for each city; with more you win a card. A knight arms one of your ships. "
            "On a 7, `{steal}` robs any other seat.",
            steal=CommandText("steal blue"),
        )
        calm = Message("The fleet attacks no one from {places}.", places=Listing(self.calm, "or"))
        return sentences(rule, calm if self.calm else None)

    def adjust(self, scenario: Scenario) -> Scenario:
        return replace(scenario, has_robber=False)

    def check(self, scenario: Scenario) -> Iterable[str]:
        board = scenario.drawn
        if scenario.robber:
            yield "`fleet` cannot go with a `robber` key: the fleet takes the robber's place. Remove the key."
        if len(self.path) < 2 or len(set(self.path)) < len(self.path):
            yield "`path` must be a ring of two or more hexes, each named once."
            return
        for hex_, following in zip(self.path, self.path[1:] + self.path[:1], strict=True):
            if board.terrain[hex_] != SEA:
                yield f"`path` leads over {hex_}, which is {board.terrain[hex_]}. Keep it at sea."
            if following not in board.grid.next_hexes[hex_]:
                yield f"`path` jumps from {hex_} to {following}, which do not touch. Add the hexes between them."
        for hex_ in self.calm:
            if hex_ not in self.path:
                yield f"The calm hex {hex_} is not on `path`. Name one that is."

    @classmethod
    def start(cls, scenario: Scenario) -> Start:
        """The smallest ring: three hexes round a corner, off the coast."""
        board = scenario.drawn
        corners = board.grid.in_order(offshore(board, main_island(board, scenario.setup_on)))
        ring = max((board.grid.hexes_at[corner] for corner in corners), key=len, default=())
        return Start({"path": list(ring)}, file_keys={("robber",): None})

    def named_places(self) -> Iterable[Place]:
        return self.path

    def setup(self, draft: Draft) -> None:
        self.remember(draft, FleetMemory(self.path[0], dict.fromkeys(draft.seats, 0)))

    def warships(self, table: Table, seat: Seat) -> int:
        return self.memory(table).warships[seat]

    def set_warships(self, draft: Draft, seat: Seat, count: int) -> None:
        self.update(draft, warships={**self.memory(draft).warships, seat: count})

    def react(self, draft: Draft, event: Event) -> None:
        at = self.memory(draft).at
        if not isinstance(event, Rolled) or at is None:
            return
        strength = min(event.dice)
        at = self.path[(self.path.index(at) + strength) % len(self.path)]
        self.update(draft, at=at)
        draft.emit(FleetSailed(at, strength))
        if at not in self.calm:
            for seat in draft.seats_from(event.seat):
                if draft.buildings(seat) & draft.board.grid.corners_of[at]:
                    self._attack(draft, seat, strength)

    def _attack(self, draft: Draft, seat: Seat, strength: int) -> None:
        warships = self.warships(draft, seat)
        if warships < strength:
            lost = _cards_lost(draft, seat)
            draft.pay(seat, lost)
            draft.emit(FleetAttacked(seat, "lost", lost))
        elif warships > strength:
            owe_gold(draft, seat, 1)
            draft.emit(FleetAttacked(seat, "won", Cards()))
        else:
            draft.emit(FleetAttacked(seat, "tied", Cards()))

    def show(self, table: Table) -> dict[str, Any]:
        return {**super().show(table), "path": list(self.path), "calm": list(self.calm)}

    def marks(self, table: Table) -> Iterable[Mark]:
        at = self.memory(table).at
        if at is None:
            return
        for steps, hex_ in enumerate(self.path[self.path.index(at) :] + self.path[: self.path.index(at)]):
            if steps:
                yield Mark(
                    hex_, "waypoint", Message("the fleet's course, in steps"), text=str(steps) if steps <= 6 else ""
                )
        yield Mark(at, "raider", Message("pirate fleet"))

    def status(self, table: Table) -> Iterable[Message]:
        memory = self.memory(table)
        if memory.at:
            yield Message("The fleet is on {place}.", place=memory.at)
        warships = [seat_count(seat, count) for seat, count in memory.warships.items()]
        yield Message("Warships: {counts}.", counts=Listing(warships))

    def advise(self, table: Table, seat: Seat) -> Iterable[Goal]:
        yield Goal("act", 0.4, Message("to arm a ship"), action=ArmShip.form())


def _cards_lost(draft: Draft, seat: Seat) -> Cards:
    """The cards that a beaten seat loses. The record has them as `blue wool ore`."""
    hand = draft.hands[seat]
    count = min(1 + len(draft.cities[seat]), hand.total)
    if count == 0:
        return Cards()

    def draw() -> str:
        return " ".join([seat, *draft.chance.shuffled("fleet", hand.singles())[:count]])

    def is_possible(result: str) -> bool:
        words = result.split()
        lost = Cards.from_singles(words[1:])
        return words[:1] == [seat] and len(words) - 1 == lost.total == count and hand.covers(lost)

    return Cards.from_singles(draft.chance.reveal(draw, is_possible).split()[1:])
