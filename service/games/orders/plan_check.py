"""Which of a seat's plans could not be carried out, even with cards to spare."""

from collections.abc import Sequence
from typing import NamedTuple

import rules
from rules import Action, Refusal, View
from rules.engine.foresight import obstacles
from service.games.orders.book import Order


class ImpossiblePlan(NamedTuple):
    order: Order
    refusal: Refusal


def planned_move(plan: Order, view: View) -> Action:
    return rules.parse(plan.args[0], view)[0]


def impossible_plans(view: View, plans: Sequence[Order]) -> list[ImpossiblePlan]:
    """Each is tried after those before it."""
    refusals = obstacles(view, [planned_move(plan, view) for plan in plans])
    return [ImpossiblePlan(plan, refusal) for plan, refusal in zip(plans, refusals, strict=True) if refusal]
