"""Discards and gold, chosen by the advisor within what an order asks for."""

from itertools import cycle, islice

from rules import RESOURCES, Action, Advisor, Cards, View
from rules.state.cards import NO_CARDS


def discard_keeping(view: View, advisor: Advisor, keep: Cards) -> Action:
    advised = advisor.least_harm(view)
    hand, owed = view.hand, advised.args[0].total
    spare = keep.lacking(hand)
    chosen = advised.args[0].shared_with(spare)
    while chosen.total < owed:
        left = spare.minus(chosen) if chosen.total < spare.total else hand.minus(chosen)
        chosen = chosen.plus(Cards.of(max(RESOURCES, key=left.amount)))
    return advised.form(chosen)


def gold_preferring(view: View, advisor: Advisor, wanted: list[str]) -> Action:
    """The wanted resources in turn. Where the bank has none of them, the advisor's choice, or whatever is left."""
    advised = advisor.least_harm(view)
    owed = advised.args[0].total
    chosen = NO_CARDS
    for resource in [*islice(cycle(wanted), owed * len(wanted)), *advised.args[0].singles(), *view.bank.singles()]:
        if chosen.total < owed and view.bank.amount(resource) > chosen.amount(resource):
            chosen = chosen.plus(Cards.of(resource))
    return advised.form(chosen)
