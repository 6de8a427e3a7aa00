"""What a seat could do if it had the cards. It all comes from the seat's own view."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import rules
from rules import Cards, Refusal, State, View
from rules.actions.turns import AFTER_ROLL
from rules.engine.rulebook import rulebook_of
from rules.state.table import Task, ThisTurn
from service.games.orders.book import Order

_PLENTY = Cards(99, 99, 99, 99, 99)
_NOT_BUILDING = ("end", "trade", "move", "accept", "decline", "withdraw")


def obstacles(view: View, plans: Sequence[Order]) -> Iterator[tuple[Order, Refusal]]:
    """The plans that could not be carried out in a turn with cards to spare, each after those before it."""
    state = rich_turn(view)
    assert view.you is not None
    for plan in plans:
        try:
            state, _ = rules.apply(state, view.you, rules.parse(plan.args[0], view)[0])
        except Refusal as refusal:
            yield plan, Refusal(refusal.code, refusal.message.partition(" You can ")[0])
        state = replace(state, debts=(), course=(Task(AFTER_ROLL, view.you),), active=view.you, winner=None)


def rich_turn(view: View) -> State:
    state = rules.imagine(view)
    assert view.you is not None
    return replace(
        state,
        turn=max(1, state.turn),
        active=view.you,
        debts=(),
        course=(Task(AFTER_ROLL, view.you),),
        this_turn=ThisTurn(),
        bought=(),
        hands={**state.hands, view.you: _PLENTY},
    )


def can_do_something(view: View) -> bool:
    """Whether the seat can build, buy or play anything now, if need be through the bank."""
    if any(action.type not in _NOT_BUILDING for action in view.legal):
        return True
    assert view.you is not None
    for rule in rulebook_of(view.scenario).rules[AFTER_ROLL].values():
        price = rule.price(view, view.you)
        if price and _can_trade_for(view, price):
            state = rules.imagine(view)
            paid = replace(state, hands={**state.hands, view.you: price})
            if any(action.type == rule.form.type for action in rules.legal_actions(paid, view.you)):
                return True
    return False


def _can_trade_for(view: View, price: Cards) -> bool:
    assert view.you is not None
    lacking, spare = view.hand.lacking(price), price.lacking(view.hand)
    lots = sum(held // rate for held, rate in zip(spare, view.rates(view.you), strict=True))
    return lots >= lacking.total and view.bank.covers(lacking)
