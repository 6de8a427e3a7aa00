"""Which command a seat's orders give now. It depends only on the seat's own view and its own orders."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import rules
from rules import Action, Advisor, View
from rules.actions.offers import Accept, Decline, MakeOffer, Withdraw
from rules.actions.turns import End
from rules.engine.foresight import can_do_something
from rules.engine.hosting import is_trading_time
from rules.state.cards import NO_CARDS
from rules.state.message import Message
from service.games.orders import forms
from service.games.orders.book import Order, OrderBook
from service.games.orders.choices import discard_keeping, gold_preferring
from service.games.orders.plan_check import ImpossiblePlan, impossible_plans, planned_move

_AWAY = Message("We played `{command}` for you, because you are away.")
_POST_IS_GONE = Message("We played `{command}` for you, because the post that made it is gone.")


class Due(NamedTuple):
    action: Action
    order: Order | None = None
    why: Message | None = None  # where no order is behind it; the sentence takes the {command}


@dataclass(frozen=True)
class Moment:
    view: View
    book: OrderBook
    advisor: Advisor
    now: datetime
    is_away: bool = False
    may_pass: bool = True  # not once nobody has given a command for a while

    def legal(self, action_type: str) -> Action | None:
        return next((action for action in self.view.legal if action.type == action_type), None)


def what_is_due(moment: Moment) -> Iterator[Due | ImpossiblePlan]:
    """Most urgent first. Only the first is meant to be acted on, since that changes the view."""
    view = moment.view
    yield from _roll(moment)
    yield from _debts(moment)
    if not is_trading_time(view):
        return
    yield from _answers_to_offers(moment)
    if view.you == view.active:
        yield from _first_plan(moment)
        yield from _ending(moment)
    elif not view.is_paired_turn and view.active in view.in_game:
        yield from _posts(moment)


def _roll(moment: Moment) -> Iterator[Due]:
    view, roll, order = moment.view, moment.legal("roll"), moment.book.one_of(forms.AUTO_ROLL)
    if roll is None or view.you is None or view.this_turn.card_played:
        return  # who has played a card is at the table, and may have free pieces to place
    if order and order.args == ("on",):
        yield Due(roll, order)
    elif order is None and view.development_counts[view.you] == 0:
        yield Due(roll)


def _debts(moment: Moment) -> Iterator[Due]:
    view, book, advisor = moment.view, moment.book, moment.advisor
    if moment.legal("discard"):
        order = book.one_of(forms.AUTO_DISCARD, forms.AUTO_DISCARD_KEEP)
        keep = order.args[0] if order and order.type == forms.AUTO_DISCARD_KEEP.type else NO_CARDS
        if order or moment.is_away:
            yield Due(discard_keeping(view, advisor, keep), order, _AWAY)
    if moment.legal("gold"):
        order = book.one_of(forms.AUTO_GOLD, forms.AUTO_GOLD_TAKE)
        wanted = order.args[0].split() if order and order.type == forms.AUTO_GOLD_TAKE.type else []
        if order or moment.is_away:
            yield Due(gold_preferring(view, advisor, wanted), order, _AWAY)


def _answers_to_offers(moment: Moment) -> Iterator[Due]:
    view, book = moment.view, moment.book
    for offer in view.offers:
        if offer.number in book.orphans and offer.maker == view.you:
            yield Due(Withdraw.form(offer.number), why=_POST_IS_GONE)
    for offer in view.offers:
        if Accept.form(offer.number) in view.legal:
            for post in book.all_of(forms.POST):
                give, get = post.args
                if give.covers(offer.get) and offer.give.covers(get):
                    yield Due(Accept.form(offer.number), post)
        if moment.is_away and view.you in offer.open_to:
            yield Due(Decline.form(offer.number), why=_AWAY)


def _posts(moment: Moment) -> Iterator[Due]:
    for post in moment.book.all_of(forms.POST):
        if post.stage != moment.view.stage and moment.view.hand.covers(post.args[0]):
            yield Due(MakeOffer.form(*post.args), post)


def _first_plan(moment: Moment) -> Iterator[Due | ImpossiblePlan]:
    """Later plans wait for it, so that they cannot spend what it is saving."""
    view, plan = moment.view, moment.book.one_of(forms.PLAN)
    if plan is None or view.you is None:
        return
    action = planned_move(plan, view)
    if rules.run(rules.imagine(view), view.you, [action]).refusal is None:
        yield Due(action, plan)
    else:
        yield from impossible_plans(view, [plan])


def _ending(moment: Moment) -> Iterator[Due]:
    view, book = moment.view, moment.book
    awaits_answers = any(offer.maker == view.you for offer in view.offers)
    if (order := book.one_of(forms.END_WHEN_ANSWERED)) and order.stage == view.stage:
        if not awaits_answers or moment.now.timestamp() >= (order.until or 0):
            yield Due(End.form(), order)
    elif (
        (order := book.one_of(forms.AUTO_PASS))
        and moment.may_pass
        and not awaits_answers
        and not can_do_something(view)
    ):
        yield Due(End.form(), order)
