"""The rules, decisions and steps of one scenario: the core's, and those that its twists add or replace."""

from collections.abc import Sequence
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

from rules.actions import bank, building, development, dice, discards, gold, offers, robber, sailing, setup, turns
from rules.frame.forms import Form
from rules.frame.rule import Decision, Rule, Step
from rules.frame.twist import Twist, twists_of
from rules.state.scenario import Scenario
from rules.twists import all_twists

_CORE_MODULES = (dice, building, sailing, development, bank, offers, discards, gold, robber, turns, setup)


class Rulebook:
    def __init__(self, twists: Sequence[Twist[Any]]) -> None:
        self.decisions: dict[str, Decision] = {}
        self.steps: dict[str, Step] = {}
        rules: list[Rule] = []
        for module in _CORE_MODULES:
            rules += module.RULES
            self.decisions |= {decision.kind: decision for decision in getattr(module, "DECISIONS", ())}
            self.steps |= getattr(module, "STEPS", {})
        for twist in twists:
            rules += twist.rules_among(twists)
            self.decisions |= {decision.kind: decision for decision in twist.decisions}
            self.steps |= twist.steps

        self.rules: dict[str, dict[str, Rule]] = {kind: {} for kind in self.decisions}
        for rule in rules:
            for kind in rule.during or self.decisions:
                self.rules[kind][rule.form.type] = rule
        self.listed = {kind: [rule for rule in each.values() if rule.listed] for kind, each in self.rules.items()}
        self.forms: dict[str, Form] = {rule.form.type: rule.form for rule in rules}
        # Only a twist that overrides the hook is asked, since this is done for every rule at every move.
        self.forbidders = [twist for twist in twists if type(twist).forbid is not Twist.forbid]


_RULEBOOKS: WeakKeyDictionary[Scenario, Rulebook] = WeakKeyDictionary()


def rulebook_of(scenario: Scenario) -> Rulebook:
    """It is kept for as long as its scenario is."""
    return _RULEBOOKS.get(scenario) or _RULEBOOKS.setdefault(scenario, Rulebook(twists_of(scenario)))


@cache
def all_forms() -> tuple[Form, ...]:
    """The form of every move of the core and of every twist."""
    of_twists = {rule.form.type: rule.form for twist in all_twists().values() for rule in twist.rules}
    return tuple((Rulebook(()).forms | of_twists).values())
