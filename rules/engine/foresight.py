"""What a seat could do if it had the cards. It all comes from the seat's own view."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.actions.turns import AFTER_ROLL
from rules.engine.imagining import imagine
from rules.engine.legal import legal_actions
from rules.engine.moves import apply
from rules.engine.rulebook import rulebook_of
from rules.engine.verbs import IDLE
from rules.engine.views import View
from rules.frame.forms import Action
from rules.state.cards import Cards
from rules.state.refusal import Refusal
from rules.state.seats import Seat
from rules.state.state import State
from rules.state.table import Task, ThisTurn

_PLENTY = Cards(99, 99, 99, 99, 99)
_LASTING = ("occupied", "too_close")


def rich_turn(view: View) -> State:
    """The viewer's own turn, after the roll and with cards to spare."""
    state = imagine(view)
    assert view.you is not None
    hands = {**state.hands, view.you: _PLENTY}
    return replace(_in_turn_of(state, view.you), turn=max(1, state.turn), this_turn=ThisTurn(), bought=(), hands=hands)


def obstacles(view: View, actions: Sequence[Action]) -> Iterator[Refusal | None]:
    """For each action, why it would be refused in a rich turn, after those before it."""
    state = rich_turn(view)
    for action in actions:
        state, refusal = _tried(state, action)
        yield refusal


def rich_turn_after(view: View, actions: Sequence[Action]) -> State:
    """Those that would be refused are passed over."""
    state = rich_turn(view)
    for action in actions:
        state, _ = _tried(state, action)
    return state


def _tried(state: State, action: Action) -> tuple[State, Refusal | None]:
    try:
        after, _ = apply(state, state.active, action)
    except Refusal as refusal:
        return state, refusal
    return _in_turn_of(after, state.active), None


def is_lasting(refusal: Refusal) -> bool:
    """Whether the place is lost for good, because of what has been built."""
    return refusal.code in _LASTING


def can_do_something(view: View) -> bool:
    """Whether the seat can build, buy or play anything now, if need be through the bank."""
    if any(action.type not in IDLE for action in view.legal):
        return True
    assert view.you is not None
    for rule in rulebook_of(view.scenario).rules[AFTER_ROLL].values():
        price = rule.price(view, view.you)
        if price and _can_trade_for(view, view.you, price):
            state = imagine(view)
            paid = replace(state, hands={**state.hands, view.you: price})
            if any(action.type == rule.form.type for action in legal_actions(paid, view.you)):
                return True
    return False


def _can_trade_for(view: View, seat: Seat, price: Cards) -> bool:
    lacking, spare = view.hand.lacking(price), price.lacking(view.hand)
    lots = sum(held // rate for held, rate in zip(spare, view.rates(seat), strict=True))
    return lots >= lacking.total and view.bank.covers(lacking)


def _in_turn_of(state: State, seat: Seat) -> State:
    return replace(state, debts=(), course=(Task(AFTER_ROLL, seat),), active=seat, winner=None)
