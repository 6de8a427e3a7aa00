"""Who is awaited, and what each seat may do (R46)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.engine.rulebook import Rulebook, rulebook_of
from rules.frame.forms import Action
from rules.frame.rule import Ask, Rule
from rules.state.message import SeatName
from rules.state.refusal import Reason
from rules.state.seats import Seat
from rules.state.state import State
from rules.state.table import Table


class Wait(NamedTuple):
    seat: Seat
    waiting_for: str  # setup, roll, turn, discard, gold, robber, or a twist's own
    ask: str  # in English, to follow "Please"


def awaited_seats(table: Table) -> Sequence[Seat]:
    return () if table.winner else rulebook_of(table.scenario).decisions[table.task.kind].awaited(table)


def waiting(table: Table) -> list[Wait]:
    """Whom the game waits for. It depends on public facts alone."""
    if table.winner:
        return []
    decision = rulebook_of(table.scenario).decisions[table.task.kind]
    return [Wait(seat, decision.waiting_for, _english(ask_of(table, seat))) for seat in decision.awaited(table)]


def ask_of(table: Table, seat: Seat) -> Ask:
    """What the game waits for an awaited seat to do."""
    ask = rulebook_of(table.scenario).decisions[table.task.kind].ask(table, seat)
    return ask._replace(report=ask.report.with_params(seat=SeatName(seat)))


def _english(ask: Ask) -> str:
    heading = str(ask.heading)
    return heading[:1].lower() + heading[1:]


def open_decision(table: Table, seat: Seat) -> str | None:
    """The identity of the placement, turn or debt that is open for a seat, even while it must wait for others."""
    if table.winner or seat not in table.in_game:
        return None
    if seat == table.active:
        return f"{'setup' if table.in_setup else 'turn'}-{table.stage}"
    return next((f"{task.kind}-{table.stage}" for task in table.debts if task.seat == seat), None)


def obstacle_to(rule: Rule, book: Rulebook, state: State, seat: Seat) -> Reason | None:
    if reason := rule.obstacle(state, seat):
        return reason
    for twist in book.forbidders:
        if reason := twist.forbid(state, seat, rule.form.type):
            return reason
    return None


def open_rules(state: State, seat: Seat) -> list[Rule]:
    """The rules that the seat may use now and can pay for."""
    if state.winner or seat not in state.in_game:
        return []
    book, kind = rulebook_of(state.scenario), state.task.kind
    is_awaited = seat in book.decisions[kind].awaited(state)
    hand, cards = state.hands[seat], state.development[seat]
    rules = []
    for rule in book.listed[kind]:
        if not (is_awaited or rule.anyone) or (rule.card and rule.card not in cards):
            continue
        if rule.cost and (price := rule.price(state, seat)) and not hand.covers(price):
            continue
        if rule.obstacle(state, seat) is None:
            rules.append(rule)
    for twist in book.forbidders:
        rules = [rule for rule in rules if not twist.forbid(state, seat, rule.form.type)]
    return rules


def each_legal_action(state: State, seat: Seat) -> Iterator[Action]:
    return (Action(rule.form, args) for rule in open_rules(state, seat) for args in rule.choices(state, seat))


def legal_actions(state: State, seat: Seat) -> list[Action]:
    """Every move that the seat could make now, but for offers and `resign`; for a discard or gold, one good choice."""
    actions: list[Action] = []
    for rule in open_rules(state, seat):
        actions += map(rule.form.action_with, rule.choices(state, seat))
    return actions
