"""Applying one move."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.actions.scoring import pass_verdict, update_trophies
from rules.engine.legal import each_legal_action, obstacle_to, open_decision
from rules.engine.refusals import untimely, with_advice
from rules.engine.rulebook import Rulebook, rulebook_of
from rules.frame.forms import Action
from rules.frame.limits import expect_held
from rules.frame.rule import Rule
from rules.frame.twist import twists_of
from rules.state.draft import Draft
from rules.state.events import Event
from rules.state.refusal import Refusal
from rules.state.seats import Seat
from rules.state.state import State


class Move(NamedTuple):
    """A command that was carried out."""

    seat: Seat
    action: Action
    results: tuple[str, ...]  # what chance gave
    events: list[Event]
    before: State
    state: State  # after it

    @property
    def reveals(self) -> bool:
        return bool(self.results) or any(event.reveals for event in self.events)

    @property
    def final(self) -> bool:
        """Whether `undo` stops here."""
        if self.reveals or any(event.final for event in self.events):
            return True
        return open_decision(self.before, self.seat) != open_decision(self.state, self.seat)

    @property
    def line(self) -> str:
        """As a record has it. It may hold what only the mover may see."""
        return f"{self.seat}: {self.action}" + (f" => {', '.join(self.results)}" if self.results else "")


def apply(state: State, seat: Seat, action: Action, results: Sequence[str] = ()) -> tuple[State, list[Event]]:
    """The state after a move, and what happened; or a `Refusal`. `results` stand in for chance, as in a record."""
    move = play(state, seat, action, results)
    return move.state, move.events


def play(state: State, seat: Seat, action: Action, results: Sequence[str] = ()) -> Move:
    """As `apply`, with everything that a record or a log needs."""
    book = rulebook_of(state.scenario)
    rule = _rule_for(book, state, seat, action)
    price = rule.price(state, seat)
    try:
        if reason := obstacle_to(rule, book, state, seat):
            raise Refusal(*reason)
        args = rule.check(state, seat, action.args)
        if price:
            expect_held(state.hands[seat], price)
    except Refusal as refusal:
        raise with_advice(refusal, state, seat, action, rule) from None

    draft = Draft(state, results)
    if price:
        draft.pay(seat, price)
        draft.price = price
    rule.perform(draft, seat, *args)
    for twist in twists_of(state.scenario):
        twist.after_move(draft)
    update_trophies(draft, state)
    advance(draft, book)
    draft.chance.expect_all_used()
    if args is not action.args:
        action = Action(rule.form, args)
    return Move(seat, action, draft.chance.results, draft.events, state, draft.finish())


def _rule_for(book: Rulebook, state: State, seat: Seat, action: Action) -> Rule:
    if not state.winner and seat in state.in_game:
        kind = state.task.kind
        rule = book.rules[kind].get(action.form.type)
        if rule and (rule.anyone or seat in book.decisions[kind].awaited(state)):
            return rule
    raise with_advice(untimely(state, seat, action), state, seat, action, None)


def advance(draft: Draft, book: Rulebook) -> None:
    """Work through the agenda until a seat must decide something or the game is won."""
    pass_verdict(draft)
    while not draft.winner:
        task = draft.task
        if step := book.steps.get(task.kind):
            draft.done(task.seat)
            step(draft, task)
            pass_verdict(draft)
            continue
        decision = book.decisions[task.kind]
        if not decision.lapses or any(any(each_legal_action(draft, seat)) for seat in decision.awaited(draft)):
            return
        draft.done(task.seat)
        if decision.on_lapse:
            decision.on_lapse(draft, task)
