"""Giving, listing and cancelling standing orders."""

from datetime import timedelta
from functools import partial
from typing import Any

from rules import Cards, Refusal
from rules.actions.bank import expect_two_sides
from rules.actions.turns import AFTER_ROLL
from rules.frame.forms import Form
from service.base.runtime import now
from service.games.orders import forms
from service.games.orders.book import OrderBook
from service.games.orders.plan_check import obstacles
from service.games.play.commands import Command, CommandContext


def _give(form: Form, context: CommandContext, *args: Any, **details: Any) -> str:
    if context.loaded.game.is_over:
        raise Refusal("game_over", "The game is over.")
    action = form(*args)
    book = context.player.book = context.player.book.with_order(action, **details)
    order = next((order for order in reversed(book.orders) if order.command == action.command), None)
    return f"It is your order {order.number}." if order else "It is off."


def _plan(context: CommandContext, move: str) -> str:
    note = _give(forms.PLAN, context, move)
    plans = context.player.book.all_of(forms.PLAN)
    refusal = dict(obstacles(context.loaded.view(context.player), plans)).get(plans[-1])
    return f"{note} As things stand it would be dropped. {refusal}" if refusal else note


def _post(context: CommandContext, give: Cards, get: Cards) -> str:
    expect_two_sides(give, get)
    return _give(forms.POST, context, give, get)


def _end_when_answered(context: CommandContext) -> str:
    state, game = context.loaded.state, context.loaded.game
    if state.in_setup or state.active != context.player.seat:
        raise Refusal("not_your_turn", "`end when answered` ends your own turn, and it is not your turn.")
    if state.course[0].kind != AFTER_ROLL:
        raise Refusal("roll_first", "You must roll the dice first.")
    closes = now() + timedelta(seconds=game.trade_seconds)
    # Counted from the first time, so that giving the order again does not hold the window open.
    earlier = context.player.book.one_of(forms.END_WHEN_ANSWERED)
    until = min(closes, context.player.clock.due or closes).timestamp()
    _give(forms.END_WHEN_ANSWERED, context, stage=state.stage, until=earlier.until if earlier else until)
    return "Your turn ends by itself once your offers are answered, or when the trade window closes."


def list_orders(book: OrderBook) -> str:
    listed = "; ".join(f"{order.number}: `{order.command}`" for order in book.orders)
    return f"Your orders are {listed}." if listed else "You have no standing orders."


def _cancel(context: CommandContext, number: int) -> str:
    book = context.player.book
    order = next((order for order in book.orders if order.number == number), None)
    if order is None:
        raise Refusal("no_such_order", f"You have no order {number}. {list_orders(book)}")
    context.player.book = book.without(order)
    return f"`{order.command}` is dropped."


def _cancel_all(context: CommandContext) -> str:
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
    Command(forms.PLAN, _plan, in_lobby=False),
    Command(forms.POST, _post),
    Command(forms.END_WHEN_ANSWERED, _end_when_answered, in_lobby=False, is_like_a_move=True),
    Command(forms.LIST, lambda context: list_orders(context.player.book)),
    Command(forms.CANCEL, _cancel),
    Command(forms.CANCEL_ALL, _cancel_all),
)
