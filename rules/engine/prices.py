"""What things cost."""

from typing import NamedTuple

from rules.actions.building import SHIP
from rules.engine.rulebook import rulebook_of
from rules.frame.rule import Rule
from rules.state.cards import Cards
from rules.state.message import CommandText, Message, verbatim
from rules.state.scenario import Scenario
from rules.state.seats import Seat
from rules.state.table import Table


class Price(NamedTuple):
    action_type: str
    name: Message  # of what is bought, as a bare noun
    cards: Cards


def price_list(scenario: Scenario) -> list[Price]:
    """The fixed prices of what can be bought in a scenario."""
    return [
        Price(rule.form.type, rule.buys or verbatim(CommandText(rule.form.pattern.split()[0])), rule.cost)
        for rule in _rules(scenario)
        if rule.cost and (rule.form.type != SHIP or scenario.pieces.ships)
    ]


def current_prices(table: Table, seat: Seat | None) -> dict[str, Cards]:
    """What each type of action costs a seat now, or with None its fixed price. What is free is left out."""
    prices = ((rule.form.type, rule.price(table, seat) if seat else rule.cost) for rule in _rules(table.scenario))
    return {action_type: price for action_type, price in prices if price and price.total}


def _rules(scenario: Scenario) -> list[Rule]:
    by_decision = rulebook_of(scenario).rules.values()
    return list(dict.fromkeys(rule for by_type in by_decision for rule in by_type.values()))
