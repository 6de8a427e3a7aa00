"""Harbours that get their places only when the board is dealt."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from rules.actions.setup import BEGIN_PLACEMENT
from rules.board.board import ANY_HARBOUR
from rules.board.places import Edge
from rules.frame.editing import (
    Start,
)
from rules.frame.limits import expect_within, passing
from rules.frame.options import one_of, option
from rules.frame.rule import Args, Ask, Decision, Rule
from rules.frame.twist import Twist
from rules.state.draft import Draft
from rules.state.message import CommandText, Message, in_context
from rules.state.names import resource_name
from rules.state.refusal import Refusal
from rules.state.scenario import Scenario
from rules.state.seats import Seat
from rules.state.state import State
from rules.state.table import Table, Task
from rules.twists._harbours import HARBOUR, HarbourPlaced, coast_limits, for_harbour, put_harbour, take_spare_harbour

NEXT_HARBOUR = "next_free_harbour"
PLACE_HARBOUR = "place_free_harbour"


def _free_coasts(table: Table) -> list[Edge]:
    return table.board.grid.in_order(passing(coast_limits(table)))


def _drop_the_rest(draft: Draft) -> None:
    draft.board = replace(draft.board, spare_harbours=())


def _next_harbour(draft: Draft, task: Task) -> None:
    """The task's `amount` is the index of the seat whose turn it is to place, unless it has resigned."""
    if not (draft.board.spare_harbours and _free_coasts(draft)):
        _drop_the_rest(draft)
        return
    seat = draft.seats_from(draft.seats[task.amount % len(draft.seats)])[0]
    following = Task(NEXT_HARBOUR, amount=draft.seats.index(seat) + 1)
    draft.course = (Task(BEGIN_PLACEMENT, seat), Task(PLACE_HARBOUR, seat), following, *draft.course)


def _ask(table: Table, seat: Seat) -> Ask:
    trade = table.board.spare_harbours[0]
    if trade == ANY_HARBOUR:
        return Ask(
            Message("Please place a 3:1 harbour on a coast."),
            Message("The game is waiting for {seat} to place a 3:1 harbour on a coast."),
            Message("Place a 3:1 harbour on a coast"),
        )
    return Ask(
        Message("Please place a 2:1 {resource} harbour on a coast."),
        Message("The game is waiting for {seat} to place a 2:1 {resource} harbour on a coast."),
        Message("Place a 2:1 {resource} harbour on a coast"),
    ).with_params(resource=resource_name(trade))


class PlaceFreeHarbour(Rule):
    form = HARBOUR
    during = (PLACE_HARBOUR,)

    def choices(self, state: State, seat: Seat) -> Iterable[Args]:
        return [(edge, None) for edge in _free_coasts(state)]

    def check(self, state: State, seat: Seat, args: Args) -> Args:
        edge, trade = args
        expect_within(coast_limits(state), edge)
        if trade not in (None, state.board.spare_harbours[0]):
            message = for_harbour(
                state.board.spare_harbours[0],
                Message("The next in the queue is a 3:1 harbour."),
                Message("The next in the queue is a 2:1 {resource} harbour."),
            )
            raise Refusal("no_such_harbour", message)
        return edge, None

    def perform(self, draft: Draft, seat: Seat, edge: Edge, named: None) -> None:
        trade = take_spare_harbour(draft)
        draft.done(seat)
        put_harbour(draft, edge, trade)
        draft.emit(HarbourPlaced(seat, edge, trade))


@dataclass(frozen=True, kw_only=True)
class FreeHarbours(Twist[None]):
    name = "free_harbours"
    title = Message("Free harbours")
    summary = Message("Harbours get their places anew in each game, by chance or by the seats.")
    example = 'by = "chance"'
    rules = (PlaceFreeHarbour(),)
    decisions = (Decision(PLACE_HARBOUR, "harbour", _ask),)
    steps = {NEXT_HARBOUR: _next_harbour}

    by: str = option(
        one_of("way", ("chance", "seats")),
        Message("Who places them: `chance` or `seats`."),
        default="chance",
        label=in_context("editor field", "By"),
    )

    def explain(self) -> Message:
        if self.by == "chance":
            return Message("The harbours are put on the coasts by chance.")
        return Message(
            "Before set-up, the seats take turns to put the harbours on coasts, with `{harbour}`.",
            harbour=CommandText("harbour D4.3"),
        )

    def remarks(self, scenario: Scenario) -> Iterable[str]:
        if len(scenario.pool.harbours) <= len(scenario.undealt_harbours):
            yield "The pool has no harbour left to place. Add some to its `harbours`."

    @classmethod
    def start(cls, scenario: Scenario) -> Start:
        pool = Counter(scenario.pool.harbours)
        if pool.total() > len(scenario.undealt_harbours):
            return Start({"by": "chance"})
        return Start({"by": "chance"}, file_keys={("pool", "harbours"): dict(pool + Counter(any=3))})

    def setup(self, draft: Draft) -> None:
        if self.by == "seats":
            draft.course = (Task(NEXT_HARBOUR), *draft.course)
            return
        board, coasts = draft.board, _free_coasts(draft)
        harbours = dict(board.harbours)
        for trade in board.spare_harbours:
            if coasts:
                edge = draft.chance.any_of("harbours", coasts)
                harbours[edge] = trade
                crowded = board.grid.edges_from(board.grid.ends[edge])
                coasts = [coast for coast in coasts if coast not in crowded]
        draft.board = replace(board, harbours=harbours, spare_harbours=())

    def show(self, table: Table) -> dict[str, Any]:
        return {"by": self.by, "queue": list(table.board.spare_harbours)}
