"""One seat's standing orders. They are private, and are stored as the commands that gave them."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from rules import Action, Refusal
from rules.frame.forms import Form
from rules.language.slots import Context
from rules.language.words import words_of
from rules.state.message import Message
from service.games.orders import forms

MAX_ORDERS = 20
MAX_NOTICES = 40

BRISK = (forms.AUTO_ROLL("on"), forms.AUTO_DISCARD("on"), forms.AUTO_GOLD("on"))
_AS_IF_UNSET = (forms.AUTO_DISCARD("off"), forms.AUTO_GOLD("off"), forms.AUTO_PASS("off"), forms.REMARKS("on"))


class Order(NamedTuple):
    number: int  # it keeps its number when others go, so that a `cancel` from an older mail drops no other
    type: str
    command: str
    stage: int | None = None  # the turn that `end when answered` belongs to, or in which a post was last offered
    offer: int | None = None  # the offer that a post made then
    until: float | None = None  # when the trade window closes, in seconds since 1970

    @property
    def args(self) -> tuple[Any, ...]:
        if self.type == forms.PLAN.type:
            return (self.command.removeprefix("plan "),)  # its places can be read only against a board
        actions = forms.ORDER_GRAMMAR.read_all(words_of(self.command), Context())
        assert actions is not None
        return actions[0].args


class Notice(NamedTuple):
    """What an order did, or why it was dropped."""

    seq: int  # a mail that has reported this event has shown it
    text: Message
    dropped_after: int | None = None  # for a dropped order, the last event before that


@dataclass(frozen=True)
class OrderBook:
    orders: tuple[Order, ...] = ()
    notices: tuple[Notice, ...] = ()
    orphans: frozenset[int] = field(default_factory=frozenset)  # offers of posts that are gone

    def all_of(self, *wanted: Form) -> list[Order]:
        types = [form.type for form in wanted]
        return [order for order in self.orders if order.type in types]

    def one_of(self, *wanted: Form) -> Order | None:
        return next(iter(self.all_of(*wanted)), None)

    def with_order(self, action: Action, **details: Any) -> "OrderBook":
        """A setting replaces the earlier one of its kind, and is not kept if it says what holds without it."""
        group = next((group for group in forms.SETTINGS if action.form in group), ())
        replaced = self.one_of(*group)
        book = self.without(replaced) if replaced else self
        if action in _AS_IF_UNSET:
            return book
        if len(book.orders) >= MAX_ORDERS and action.form != forms.END_WHEN_ANSWERED:
            raise Refusal(
                "too_many_orders", Message("A seat has at most {most} orders. `cancel` some first.", most=MAX_ORDERS)
            )
        number = replaced.number if replaced else 1 + max((order.number for order in book.orders), default=0)
        order = Order(number, action.type, action.command, **details)
        return replace(book, orders=tuple(sorted((*book.orders, order))))

    def without(self, *gone: Order) -> "OrderBook":
        numbers = {order.number for order in gone}
        orphans = self.orphans | {order.offer for order in gone if order.offer}
        return replace(
            self, orders=tuple(order for order in self.orders if order.number not in numbers), orphans=orphans
        )

    def updated(self, changed: Order) -> "OrderBook":
        return replace(
            self, orders=tuple(changed if order.number == changed.number else order for order in self.orders)
        )

    def noting(self, notice: Notice) -> "OrderBook":
        return replace(self, notices=(*self.notices, notice)[-MAX_NOTICES:])
