"""Points, cards and harbours that lie on edges and go to the first ship."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rules.actions.building import SHIP, Laid
from rules.actions.development import BuyCard, CardDrawn
from rules.actions.turns import TurnBegan
from rules.board.places import Edge, Place
from rules.frame.editing import (
    PlaceKey,
    Start,
    far_apart,
    offshore,
)
from rules.frame.limits import Limit, Only, expect_within, passing
from rules.frame.options import HarbourKeys, list_of, option, place, record
from rules.frame.rule import Args, Ask, Decision, Rule
from rules.frame.twist import Goal, Mark, Twist
from rules.state.cards import without_one
from rules.state.draft import Draft
from rules.state.events import Event
from rules.state.message import CommandText, Listing, Message, SeatName, in_context
from rules.state.names import a_harbour, harbour_name
from rules.state.refusal import Reason, Refusal, counted
from rules.state.scenario import Scenario
from rules.state.seats import SEATS, Seat
from rules.state.state import State
from rules.state.table import Table, Task
from rules.twists._harbours import HARBOUR, HarbourPlaced, coast_limits, for_harbour, put_harbour, take_spare_harbour

PLACE_GIFT = "place_gift_harbour"

_ASK_TO_PLACE = Ask(
    Message("Please place the harbour that you were given."),
    Message("The game is waiting for {seat} to place a gift harbour."),
    Message("Place the harbour that you were given"),
)

_DECK_EMPTY = Reason("deck_empty", Message("The development cards that are left are kept back for the gifts."))


@dataclass
class GiftFound(Event):
    """A ship reached a gift: a `point`, a `card`, or a `harbour` with its `trade`."""

    type = "gift_found"
    seat: Seat
    edge: Edge
    gift: str
    trade: str | None = None

    def sentence(self) -> Message:
        if self.trade:
            message = for_harbour(
                self.trade,
                Message("{seat} found a gift at {place}: a 3:1 harbour."),
                Message("{seat} found a gift at {place}: a 2:1 {resource} harbour."),
            )
        elif self.gift == "point":
            message = Message("{seat} found a gift at {place}: a point.")
        else:
            message = Message("{seat} found a gift at {place}: a card.")
        return message.with_params(seat=SeatName(self.seat), place=self.edge)


@dataclass(frozen=True)
class GiftsMemory:
    points: frozenset[Edge]  # these three still lie on the board
    cards: frozenset[Edge]
    harbours: Mapping[Edge, str]
    points_won: Mapping[Seat, int]
    harbours_held: Mapping[Seat, tuple[str, ...]]


def _harbour_limits(table: Table, seat: Seat) -> Iterator[Limit]:
    yield from coast_limits(table)
    own = table.board.grid.edges_from(table.buildings(seat))
    yield Only(own, "not_connected", Message("A harbour needs one of your buildings at one end, and {place} has none."))


def _cards_left(scenario: Scenario, players: int) -> int:
    prepared = [has for seat, has in scenario.prepared.items() if seat in SEATS[:players]]
    return len(scenario.deck_for(players)) - sum(len(has.development) + has.knights for has in prepared)


class PlaceGiftHarbour(Rule):
    form = HARBOUR
    during = (PLACE_GIFT,)

    def choices(self, state: State, seat: Seat) -> Iterable[Args]:
        held = sorted(set(Gifts.of(state).memory(state).harbours_held[seat]))
        edges = state.board.grid.in_order(passing(_harbour_limits(state, seat)))
        return [(edge, trade) for edge in edges for trade in held]

    def check(self, state: State, seat: Seat, args: Args) -> Args:
        edge, trade = args
        held = sorted(set(Gifts.of(state).memory(state).harbours_held[seat]))
        expect_within(_harbour_limits(state, seat), edge)
        if trade is None and len(held) > 1:
            trades = Listing(map(CommandText, held), "or")
            raise Refusal("name_harbour", Message("Name the harbour that you place: {trades}.", trades=trades))
        if trade not in (None, *held):
            message = for_harbour(
                trade, Message("You do not hold a 3:1 harbour."), Message("You do not hold a 2:1 {resource} harbour.")
            )
            raise Refusal("no_such_harbour", message)
        return edge, trade or held[0]

    def perform(self, draft: Draft, seat: Seat, edge: Edge, trade: str) -> None:
        gifts = Gifts.of(draft)
        held = gifts.memory(draft).harbours_held
        draft.done(seat)
        gifts.update(draft, harbours_held={**held, seat: without_one(held[seat], trade)})
        put_harbour(draft, edge, trade)
        draft.emit(HarbourPlaced(seat, edge, trade))


@dataclass(frozen=True, kw_only=True)
class Gifts(Twist[GiftsMemory]):
    name = "gifts"
    title = Message("Gifts")
    summary = Message("Points, cards and harbours lie at sea, and go to the first ship.")
    place_keys = (
        PlaceKey(("points",), "edge", in_context("place on a map", "point")),
        PlaceKey(("cards",), "edge", in_context("place on a map", "card")),
        PlaceKey(("harbours",), "edge", in_context("place on a map", "harbour"), entry={"trade": "any"}),
    )
    point_source = Message("gifts")
    example = 'points = ["A2.1"]\ncards = ["A2.9"]\nharbours = [{ at = "A2.11", trade = "ore" }]'
    order = 30
    needs_ships = True
    memory_type = GiftsMemory
    rules = (PlaceGiftHarbour(),)
    decisions = (Decision(PLACE_GIFT, "harbour", lambda table, seat: _ASK_TO_PLACE),)

    point_edges: tuple[Edge, ...] = option(
        list_of(place("edge")),
        Message("Edges with a point."),
        default=(),
        key="points",
        label=in_context("editor field", "Points"),
    )
    cards: tuple[Edge, ...] = option(
        list_of(place("edge")),
        Message("Edges with a development card."),
        default=(),
        label=in_context("editor field", "Cards"),
    )
    harbours: tuple[HarbourKeys, ...] = option(
        list_of(record(HarbourKeys)),
        Message("Edges with a harbour."),
        default=(),
        label=in_context("editor field", "Harbours"),
    )

    def explain(self) -> Message:
        return Message(
            "A gift goes to the first ship that is built or moved onto its edge: a point, a development card, or a "
            "harbour, which you put on a coast beside one of your buildings with `{harbour}`.",
            harbour=CommandText("harbour D4.3"),
        )

    def named_places(self) -> list[Place]:
        return [*self.point_edges, *self.cards, *(harbour.at for harbour in self.harbours)]

    def check(self, scenario: Scenario) -> Iterable[str]:
        edges = self.named_places()
        for edge in dict.fromkeys(edges):
            if edges.count(edge) > 1:
                yield f"Two gifts lie on the edge {edge}. Move one."
            if edge not in scenario.drawn.ship_edges:
                yield f"The gift at {edge} lies where no ship can go. Move it to an edge with sea on one side."
        fewest, most = scenario.players
        deck = max(0, min(_cards_left(scenario, players) for players in range(fewest, most + 1)))
        if len(self.cards) > deck:
            yield f"`gifts` has {counted(len(self.cards), 'card')}, but the deck holds {deck}. Add to `[deck]`."

    def remarks(self, scenario: Scenario) -> Iterable[str]:
        if not self.named_places():
            yield "There is no gift. Name edges in `points`, `cards` or `harbours`."

    @classmethod
    def start(cls, scenario: Scenario) -> Start:
        board = scenario.drawn
        corners = offshore(board, scenario.setup_hexes(board))
        edges = far_apart(board, board.grid.edges_from(corners), 2 * scenario.players[1])
        harbours = [{"at": edge, "trade": "any"} for edge in edges[2::3]]
        return Start({"points": edges[0::3], "cards": edges[1::3], "harbours": harbours})

    def harbours_wanted(self) -> int:
        return sum(harbour.trade is None for harbour in self.harbours)

    def most_points(self, scenario: Scenario) -> int:
        return len(self.point_edges)

    def setup(self, draft: Draft) -> None:
        harbours = {harbour.at: harbour.trade or take_spare_harbour(draft) for harbour in self.harbours}
        nothing_won, none_held = dict.fromkeys(draft.seats, 0), dict.fromkeys(draft.seats, ())
        self.remember(
            draft, GiftsMemory(frozenset(self.point_edges), frozenset(self.cards), harbours, nothing_won, none_held)
        )

    def forbid(self, table: Table, seat: Seat, action_type: str) -> Reason | None:
        if action_type == BuyCard.form.type and table.deck_size() <= len(self.memory(table).cards):
            return _DECK_EMPTY
        return None

    def react(self, draft: Draft, event: Event) -> None:
        if isinstance(event, Laid) and event.piece == SHIP:
            self._collect(draft, event.seat, event.edge)
        elif isinstance(event, TurnBegan):
            self.after_move(draft)

    def _collect(self, draft: Draft, seat: Seat, edge: Edge) -> None:
        left = self.memory(draft)
        if edge in left.points:
            won = {**left.points_won, seat: left.points_won[seat] + 1}
            self.update(draft, points=left.points - {edge}, points_won=won)
            draft.emit(GiftFound(seat, edge, "point"))
        elif edge in left.cards:
            self.update(draft, cards=left.cards - {edge})
            draft.emit(GiftFound(seat, edge, "card"))
            draft.emit(CardDrawn(seat, draft.draw_development_card(seat)))
        elif trade := left.harbours.get(edge):
            others = {other: kind for other, kind in left.harbours.items() if other != edge}
            held = {**left.harbours_held, seat: (*left.harbours_held[seat], trade)}
            self.update(draft, harbours=others, harbours_held=held)
            draft.emit(GiftFound(seat, edge, "harbour", trade))

    def after_move(self, draft: Draft) -> None:
        debt = Task(PLACE_GIFT, draft.active)
        holds_one = draft.active in draft.in_game and self.memory(draft).harbours_held[draft.active]
        if holds_one and debt not in draft.debts and passing(_harbour_limits(draft, draft.active)):
            draft.owe(debt)

    def points(self, table: Table, seat: Seat) -> int:
        return self.memory(table).points_won[seat]

    def show(self, table: Table) -> dict[str, Any]:
        left, in_order = self.memory(table), table.board.grid.in_order
        return super().show(table) | {
            "points": in_order(left.points),
            "cards": in_order(left.cards),
            "harbours": [{"at": edge, "trade": left.harbours[edge]} for edge in in_order(left.harbours)],
        }

    def marks(self, table: Table) -> Iterable[Mark]:
        left = self.memory(table)
        yield from (Mark(edge, "star", Message("gift point")) for edge in sorted(left.points))
        yield from (Mark(edge, "card", Message("gift card")) for edge in sorted(left.cards))
        for edge, trade in left.harbours.items():
            yield Mark(
                edge, "anchor", Message("gift harbour"), text=trade, words=harbour_name(trade) if trade else None
            )

    def status(self, table: Table) -> Iterable[Message]:
        for seat, held in self.memory(table).harbours_held.items():
            if held:
                yield Message(
                    "Kept by {seat} until there is a coast for it: {harbours}.",
                    seat=SeatName(seat),
                    harbours=Listing(map(a_harbour, held)),
                )

    def advise(self, table: Table, seat: Seat) -> Iterable[Goal]:
        left = self.memory(table)
        yield from (Goal("ship", 1.0, Message("for a gift point"), place=edge) for edge in sorted(left.points))
        yield from (Goal("ship", 0.6, Message("for a gift card"), place=edge) for edge in sorted(left.cards))
        for edge, trade in left.harbours.items():
            why = for_harbour(trade, Message("for a 3:1 harbour"), Message("for a 2:1 {resource} harbour"))
            yield Goal("ship", 0.5, why, place=edge)
