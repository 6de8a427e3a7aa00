"""Giving, listing and cancelling standing orders."""

from datetime import timedelta
from functools import partial
from typing import Any

from rules import Cards, Refusal
from rules.actions.bank import expect_two_sides
from rules.actions.turns import AFTER_ROLL
from rules.frame.forms import Form
from rules.state.message import CommandText, Listing, Message, sentences
from service.base.runtime import now
from service.games.command_set import Command, CommandContext
from service.games.orders import forms
from service.games.orders.book import OrderBook
from service.games.orders.plan_check import impossible_plans


def _give(form: Form, context: CommandContext, *args: Any, **details: Any) -> Message:
    context.loaded.expect_not_over()
    action = form(*args)
    book = context.player.book = context.player.book.with_order(action, **details)
    order = next((order for order in reversed(book.orders) if order.command == action.command), None)
    return Message("It is your order {number}.", number=order.number) if order else Message("It is off.")


def _remarks(context: CommandContext, switch: str) -> Message:
    _give(forms.REMARKS, context, switch)
    return Message("You will see the bots' remarks.") if switch == "on" else Message("The bots will keep quiet.")


def _plan(context: CommandContext, move: str) -> Message:
    note = _give(forms.PLAN, context, move)
    plans = context.player.book.all_of(forms.PLAN)
    refusal = dict(impossible_plans(context.loaded.view(context.player), plans)).get(plans[-1])
    return sentences(note, Message("As things stand it would be dropped."), refusal.cause) if refusal else note


def _post(context: CommandContext, give: Cards, get: Cards) -> Message:
    expect_two_sides(give, get)
    return _give(forms.POST, context, give, get)


def _end_when_answered(context: CommandContext) -> Message:
    state, game = context.loaded.state, context.loaded.game
    if state.in_setup or state.active != context.player.seat:
        raise Refusal("not_your_turn", Message("`end when answered` ends your own turn, and it is not your turn."))
    if state.course[0].kind != AFTER_ROLL:
        raise Refusal("roll_first", Message("You must roll the dice first."))
    closes = now() + timedelta(seconds=game.trade_seconds)
    # Counted from the first time, so that giving the order again does not hold the window open.
    earlier = context.player.book.one_of(forms.END_WHEN_ANSWERED)
    until = min(closes, context.player.clock.due or closes).timestamp()
    _give(forms.END_WHEN_ANSWERED, context, stage=state.stage, until=earlier.until if earlier else until)
    return Message("Your turn ends by itself once your offers are answered, or when the trade window closes.")


def list_orders(book: OrderBook) -> Message:
    listed = [
        Message("{number}: `{order}`", number=each.number, order=CommandText(each.command)) for each in book.orders
    ]
    return (
        Message("Your orders are {orders}.", orders=Listing(listed, "semicolons"))
        if listed
        else Message("You have no standing orders.")
    )


def _cancel(context: CommandContext, number: int) -> Message:
    book = context.player.book
    order = next((order for order in book.orders if order.number == number), None)
    if order is None:
        raise Refusal(
            "no_such_order", sentences(Message("You have no order {number}.", number=number), list_orders(book))
        )
    context.player.book = book.without(order)
    return Message("`{order}` is dropped.", order=CommandText(order.command))


def _cancel_all(context: CommandContext) -> Message:
    context.player.book = context.player.book.without(*context.player.book.orders)
    return list_orders(context.player.book)


_SWITCHES = (
    forms.AUTO_ROLL,
    forms.AUTO_DISCARD,
    forms.AUTO_DISCARD_KEEP,
    forms.AUTO_GOLD,
    forms.AUTO_GOLD_TAKE,
    forms.AUTO_PASS,
)

COMMANDS = (
    *(Command(form, partial(_give, form)) for form in _SWITCHES),
    Command(forms.REMARKS, _remarks),
    Command(forms.PLAN, _plan, in_lobby=False),
    Command(forms.POST, _post),
    Command(forms.END_WHEN_ANSWERED, _end_when_answered, in_lobby=False, is_like_a_move=True),
    Command(forms.LIST, lambda context: list_orders(context.player.book)),
    Command(forms.CANCEL, _cancel),
    Command(forms.CANCEL_ALL, _cancel_all),
)
