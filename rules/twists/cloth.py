"""Villages that give cloth to the seats whose ships reach them."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import cycle
from typing import Any

from rules.actions.dice import Produced
from rules.actions.robber import exposed_seats
from rules.actions.turns import TurnEnded
from rules.board.board import pips
from rules.board.places import Corner, Hex, Place
from rules.board.shipping import sailed_to
from rules.frame.editing import (
    PlaceKey,
    Start,
    far_apart,
    offshore,
)
from rules.frame.forms import Form
from rules.frame.limits import Limit, Never, Subject
from rules.frame.options import list_of, option, record, whole
from rules.frame.rule import Args
from rules.frame.twist import Goal, Mark, Twist
from rules.state.draft import Draft
from rules.state.events import Event
from rules.state.message import CommandText, Listing, Message, SeatName, in_context, plural, sentences
from rules.state.names import seat_count
from rules.state.refusal import Reason, Refusal, counted
from rules.state.scenario import Scenario
from rules.state.seats import Seat
from rules.state.state import State
from rules.state.table import Table
from rules.twists._landmarks import Landmark, landmark_corners, landmark_faults
from rules.twists._villages import ClothEarned, ClothMemory, ClothStolen, Village, VillageReached
from rules.twists.pirate import MovePirate, Pirate

CLOTH_FOR_A_POINT = 2

_NOBODY_TO_ROB = Message("The pirate finds nothing of that kind at {place}: nobody can be robbed there.")
_VILLAGE = Message("A village stands at {place}.")
_NO_VILLAGE = Reason("no_village", Message("You may move the pirate only once you trade with a village."))


class PirateForCards(MovePirate):
    """A seat with cloth is a victim too, so a hex may have victims of whom none has a card."""

    builds_on = Pirate

    def targets(self, table: Table, seat: Seat) -> list[Seat]:
        held = Cloth.of(table).memory(table).held
        return [other for other in exposed_seats(table, seat) if table.card_count(other) or held[other]]

    def why_no_loot(self, table: Table, victim: Seat | None) -> Message | None:
        """{place} is filled in on refusal."""
        if victim is None or table.card_count(victim):
            return None
        return Message(
            "The pirate finds nothing of that kind at {place}: {seat} has no card, but has cloth.",
            seat=SeatName(victim),
        )

    def choices(self, state: State, seat: Seat) -> Iterable[Args]:
        return (args for args in super().choices(state, seat) if not self.why_no_loot(state, args[1]))

    def check(self, state: State, seat: Seat, args: Args) -> Args:
        hex_, victim = super().check(state, seat, args)
        if reason := self.why_no_loot(state, victim):
            raise Refusal("no_loot", reason.with_params(place=hex_))
        return hex_, victim


class PirateForCloth(PirateForCards):
    form = Form(
        "pirate_cloth",
        "pirate {hex} [{victim:seat}] cloth",
        Message("Move the pirate, and steal one cloth in place of a card."),
        "pirate E7 blue cloth",
        also=("[move] pirate [to] {hex} [steal] [1] cloth from {victim:seat}",),
        label=Message("Pirate, for cloth"),
    )

    def why_no_loot(self, table: Table, victim: Seat | None) -> Message | None:
        if victim is None:
            return _NOBODY_TO_ROB
        if Cloth.of(table).memory(table).held[victim]:
            return None
        return Message("The pirate finds nothing of that kind at {place}: {seat} has no cloth.", seat=SeatName(victim))

    def perform(self, draft: Draft, seat: Seat, hex_: Hex, victim: Seat | None) -> None:
        assert victim is not None
        super().perform(draft, seat, hex_, None)
        cloth = Cloth.of(draft)
        held = cloth.memory(draft).held
        cloth.update(draft, held={**held, seat: held[seat] + 1, victim: held[victim] - 1})
        draft.emit(ClothStolen(seat, victim))


@dataclass(frozen=True, kw_only=True)
class Cloth(Twist[ClothMemory]):
    name = "cloth"
    title = Message("Cloth")
    summary = Message("Villages give cloth, which counts as points, to the seats whose ships reach them.")
    place_keys = (PlaceKey(("villages",), "corner", in_context("place on a map", "village"), entry={"number": 9}),)
    point_source = Message("cloth")
    example = 'villages = [{ at = "D4.12", number = 9 }]\neach = 5\nreserve = 10\nends_at = 5'
    order = 55
    needs_ships = True
    memory_type = ClothMemory
    rules = (PirateForCards(), PirateForCloth())

    villages: tuple[Village, ...] = option(
        list_of(record(Village)),
        Message("Each village's corner and number."),
        label=in_context("editor field", "Villages"),
    )
    each: int = option(
        whole(0, 1000),
        Message("The cloth that a village starts with."),
        default=5,
        label=in_context("editor field", "Each"),
    )
    reserve: int = option(
        whole(0, 1000),
        Message("Cloth that makes up what a village lacks."),
        default=10,
        label=in_context("editor field", "Reserve"),
    )
    ends_at: int = option(
        whole(1, 1000),
        Message("The game ends when this many villages are empty."),
        default=5,
        label=in_context("editor field", "Ends at"),
    )

    def explain(self) -> Message:
        trade = Message(
            "Join a village to one of your buildings by ships, and you get 1 cloth at once and 1 whenever its number "
            "is rolled, while it has any. Every 2 cloth are a point. If there is a pirate, only a seat that trades "
            "with a village may move it, and `{pirate}` steals a cloth in place of a card.",
            pirate=CommandText("pirate E7 blue cloth"),
        )
        end = plural(
            "When {count} village is empty at the end of a turn, most points win.",
            "When {count} villages are empty at the end of a turn, most points win.",
            self.ends_at,
        )
        return sentences(trade, end)

    def landmarks(self) -> Iterable[Landmark]:
        return (Landmark(village.at, "village", takes_a_building=False) for village in self.villages)

    def named_places(self) -> Iterable[Place]:
        return [village.at for village in self.villages]

    def check(self, scenario: Scenario) -> Iterable[str]:
        yield from landmark_faults(scenario, self)
        for seat, has in scenario.prepared.items():
            for corner in sorted({*has.settlements, *has.cities}.intersection(self.named_places())):
                yield f"The building that {seat} has at {corner} stands on a village. Move it."

    def remarks(self, scenario: Scenario) -> Iterable[str]:
        if len(self.villages) < self.ends_at:
            yield (
                f"The map has {counted(len(self.villages), 'village')}, but the game ends when {self.ends_at} "
                "are empty, so cloth can never end it. Add villages, or lower `ends_at`."
            )
        elif len(self.villages) < scenario.players[0]:
            yield "There are fewer villages than seats, so the nearest seat gets the cloth. Add villages."

    @classmethod
    def start(cls, scenario: Scenario) -> Start:
        board = scenario.drawn
        sites = offshore(board, scenario.setup_hexes(board)) - landmark_corners(scenario)
        corners = far_apart(board, sites, 2 * scenario.players[1])
        villages = [{"at": at, "number": number} for at, number in zip(corners, cycle((9, 5, 10, 4, 8, 6, 11, 3)))]
        return Start({"villages": villages, "ends_at": len(villages) // 2 + 1})

    def most_points(self, scenario: Scenario) -> int:
        if self.ends_at <= len(self.villages):
            return scenario.points  # the game can also be won with fewer
        return (self.each * len(self.villages) + self.reserve) // CLOTH_FOR_A_POINT

    def setup(self, draft: Draft) -> None:
        stocks = {village.at: self.each for village in self._in_reading_order(draft)}
        nobody: dict[Seat, frozenset[Corner]] = dict.fromkeys(draft.seats, frozenset())
        self.remember(draft, ClothMemory(stocks, self.reserve, dict.fromkeys(draft.seats, 0), nobody))
        for seat in draft.seats:
            self._open_trade(draft, seat)

    def _in_reading_order(self, table: Table) -> list[Village]:
        return sorted(self.villages, key=lambda village: table.board.grid.points[village.at][::-1])

    def forbid(self, table: Table, seat: Seat, action_type: str) -> Reason | None:
        if action_type in (MovePirate.form.type, PirateForCloth.form.type) and not self.memory(table).trading[seat]:
            return _NO_VILLAGE
        return None

    def veto(self, table: Table, seat: Seat, subject: Subject) -> Iterable[Limit]:
        if subject is Subject.SETTLEMENT:
            yield Never(frozenset(self.memory(table).villages), "village", _VILLAGE)

    def anchors(self, table: Table, seat: Seat) -> Iterable[Corner]:
        return self.memory(table).trading[seat]

    def after_move(self, draft: Draft) -> None:
        self._open_trade(draft, draft.active)

    def _open_trade(self, draft: Draft, seat: Seat) -> None:
        reached = sailed_to(draft.board.grid, draft.buildings(seat), draft.ships[seat])
        for corner in (village.at for village in self._in_reading_order(draft)):
            memory = self.memory(draft)
            if corner in reached and corner not in memory.trading[seat]:
                self.update(draft, trading={**memory.trading, seat: memory.trading[seat] | {corner}})
                draft.emit(VillageReached(seat, corner))
                if memory.villages[corner]:
                    self._give(draft, seat, corner)

    def react(self, draft: Draft, event: Event) -> None:
        if isinstance(event, Produced):
            self._pay_villages(draft, event.number)
        elif isinstance(event, TurnEnded) and self._empty_villages(draft) >= self.ends_at:
            held = self.memory(draft).held
            draft.win(max(draft.seats_from(event.seat), key=lambda seat: (draft.points(seat), held[seat])), self.name)

    def _pay_villages(self, draft: Draft, number: int) -> None:
        for village in self._in_reading_order(draft):
            memory = self.memory(draft)
            if village.number == number and memory.villages[village.at]:
                for seat in draft.seats_from(draft.active):
                    if village.at in memory.trading[seat]:
                        self._give(draft, seat, village.at)

    def _give(self, draft: Draft, seat: Seat, village: Corner) -> None:
        memory = self.memory(draft)
        if memory.villages[village]:
            self.update(draft, villages={**memory.villages, village: memory.villages[village] - 1})
        elif memory.reserve:
            self.update(draft, reserve=memory.reserve - 1)
        else:
            return
        self.update(draft, held={**memory.held, seat: memory.held[seat] + 1})
        draft.emit(ClothEarned(seat, village))

    def _empty_villages(self, table: Table) -> int:
        return sum(cloth == 0 for cloth in self.memory(table).villages.values())

    def points(self, table: Table, seat: Seat) -> int:
        return self.memory(table).held[seat] // CLOTH_FOR_A_POINT

    def show(self, table: Table) -> dict[str, Any]:
        memory = self.memory(table)
        villages = [
            {
                "at": village.at,
                "number": village.number,
                "cloth": memory.villages[village.at],
                "traders": [seat for seat in table.seats if village.at in memory.trading[seat]],
            }
            for village in self._in_reading_order(table)
        ]
        return {"villages": villages, "reserve": memory.reserve, "held": dict(memory.held), "ends_at": self.ends_at}

    def marks(self, table: Table) -> Iterable[Mark]:
        left = self.memory(table).villages
        for village in self.villages:
            yield Mark(
                village.at, "hut", Message("village: number · cloth"), text=f"{village.number}·{left[village.at]}"
            )

    def status(self, table: Table) -> Iterable[Message]:
        held = [seat_count(seat, count) for seat, count in self.memory(table).held.items()]
        yield Message("Cloth: {counts}.", counts=Listing(held))
        yield Message(
            "Empty villages: {empty} of the {limit} that end the game.",
            empty=self._empty_villages(table),
            limit=self.ends_at,
        )

    def advise(self, table: Table, seat: Seat) -> Iterable[Goal]:
        memory, grid = self.memory(table), table.board.grid
        for village in self.villages:
            if (left := memory.villages[village.at]) and village.at not in memory.trading[seat]:
                worth = min(left, 1 + pips(village.number) / 2) / CLOTH_FOR_A_POINT
                why = Message("to trade with the village {number}", number=village.number)
                for edge in grid.in_order(grid.edges_at[village.at]):
                    yield Goal("ship", worth, why, place=edge)
