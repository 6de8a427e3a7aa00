"""Trade with the bank (R27, R28)."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import compress

from rules.actions.turns import AFTER_ROLL
from rules.frame.forms import Form
from rules.frame.limits import expect_held, expect_in_bank
from rules.frame.rule import Args, Rule
from rules.state.cards import RESOURCES, Cards, Resource
from rules.state.draft import Draft
from rules.state.events import BANK, Event, Transfer
from rules.state.message import Message, SeatName, plural
from rules.state.names import resource_name
from rules.state.refusal import Refusal
from rules.state.seats import Seat
from rules.state.state import State


@dataclass
class BankTraded(Event):
    """A seat traded with the bank."""

    type = "bank_traded"
    seat: Seat
    give: Cards
    get: Cards

    def transfers(self) -> list[Transfer]:
        return [Transfer(self.seat, BANK, self.give), Transfer(BANK, self.seat, self.get)]

    def sentence(self) -> Message:
        return Message("{seat} gave the bank {give} for {get}.", seat=SeatName(self.seat), give=self.give, get=self.get)


def expect_two_sides(give: Cards, get: Cards) -> None:
    if not (give.total and get.total):
        raise Refusal("one_sided", Message("A trade needs at least one card on each side."))
    for resource, _ in get.items():
        if give.amount(resource):
            message = Message("A trade cannot have {resource} on both sides.", resource=resource_name(resource))
            raise Refusal("same_resource", message)


@cache
def _trades_of(given: Resource, rate: int, in_stock: tuple[Resource, ...]) -> tuple[Args, ...]:
    return tuple((Cards.of(given, rate), Cards.of(wanted)) for wanted in in_stock if wanted != given)


class BankTrade(Rule):
    form = Form(
        "trade",
        "trade {give:cards} for {get:cards}",
        Message("Trade with the bank at your best rate."),
        "trade 4 wool for 1 ore",
        also=(
            "trade {give:cards} [for] [to] {get:cards} [with bank]",
            "trade {give:cards} with bank for {get:cards}",
            "bank [trade] {give:cards} for {get:cards}",
            "exchange {give:cards} for {get:cards}",
        ),
    )
    during = (AFTER_ROLL,)

    def choices(self, state: State, seat: Seat) -> Iterable[Args]:
        hand = state.hands[seat]
        if max(hand) < 2:
            return ()
        trades: list[Args] = []
        for at, rate in enumerate(state.rates(seat)):
            if hand[at] >= rate:
                in_stock = tuple(compress(RESOURCES, state.bank))
                trades += _trades_of(RESOURCES[at], rate, in_stock)
        return trades

    def check(self, state: State, seat: Seat, args: Args) -> Args:
        give, get = args
        expect_two_sides(give, get)
        rates = state.rates(seat)
        lots = 0
        for resource, amount in give.items():
            rate = rates.amount(resource)
            if amount % rate:
                message = Message(
                    "Your rate for {resource} is {rate} for 1, so give it in lots of {rate}.",
                    resource=resource_name(resource),
                    rate=rate,
                )
                raise Refusal("wrong_rate", message)
            lots += amount // rate
        if lots != get.total:
            message = plural(
                "At your rates, {give} buys exactly {count} card, not {named}.",
                "At your rates, {give} buys exactly {count} cards, not {named}.",
                lots,
                give=give,
                named=get.total,
            )
            raise Refusal("wrong_rate", message)
        expect_held(state.hands[seat], give)
        expect_in_bank(state, get)
        return args

    def perform(self, draft: Draft, seat: Seat, give: Cards, get: Cards) -> None:
        draft.pay(seat, give)
        draft.take(seat, get)
        draft.emit(BankTraded(seat, give, get))


RULES = (BankTrade(),)
