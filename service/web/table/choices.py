"""The legal list, laid out for pointing. It goes by each form's slots, so a twist's commands need nothing here."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import rules
from rules import Action, Cards, Refusal, View
from rules.actions.turns import AFTER_ROLL
from rules.board.places import Place, kind_of
from rules.engine.foresight import rich_turn
from rules.engine.rulebook import rulebook_of
from rules.frame.forms import Form, Slot
from rules.frame.rule import Rule
from rules.state.message import capitalised
from service.base.wording import harbour_name, what_lies_at
from service.games.orders.book import Order
from service.pictures.drawing import spot_of

PLACE_KINDS = ("hex", "corner", "edge")

_ONE_TAP = ("roll", "end")
_LABELS = {
    "roll": "Roll the dice",
    "end": "End turn",
    "move": "Move a ship",
    "trade": "Trade with the bank",
    "gold": "Take gold",
    "play_roads": "Play Road Building",
    "play_plenty": "Play Year of Plenty",
}


@dataclass(frozen=True)
class Choice:
    """All that can be done now with one form."""

    form: Form
    actions: Sequence[Action]
    price: Cards | None
    is_plan: bool = False

    @property
    def key(self) -> str:
        return f"plan-{self.form.type}" if self.is_plan else self.form.type

    @property
    def label(self) -> str:
        words = [part for group in self.form.patterns[0] for part in group.parts if isinstance(part, str)]
        return _LABELS.get(self.form.type) or capitalised(" ".join(words))

    @property
    def manner(self) -> str:
        """How the page asks for it. For a lone bundle the list may hold just one choice, so cards are counted out."""
        if self.form.type in _ONE_TAP:
            return "tap"
        if [slot.name for slot in self.form.slots] == ["offer"]:
            return "answer"
        return "count" if [slot.kind for slot in self.form.slots] == ["cards"] else "point"


def legal_choices(view: View) -> list[Choice]:
    return _grouped(view, view.legal, rulebook_of(view.scenario).rules[view.task.kind]) if view.legal else []


def plan_choices(view: View, plans: Sequence[Order]) -> list[Choice]:
    """What the seat could buy in a turn with cards to spare, once its earlier plans are carried out."""
    assert view.you is not None
    rich = state = rich_turn(view)
    for plan in plans:
        try:
            state, _ = rules.apply(state, view.you, rules.parse(plan.args[0], view)[0])
        except Refusal:
            continue
        state = replace(state, debts=(), course=rich.course, active=view.you, winner=None)
    # Prices come from the imagined turn, in which no piece is free.
    imagined = rules.view_for(state, view.you)
    choices = _grouped(imagined, imagined.legal, rulebook_of(view.scenario).rules[AFTER_ROLL])
    return [replace(choice, is_plan=True) for choice in choices if choice.price]


def _grouped(view: View, actions: Iterable[Action], rules_now: Mapping[str, Rule]) -> list[Choice]:
    assert view.you is not None
    by_form: dict[Form, list[Action]] = {}
    for action in actions:
        by_form.setdefault(action.form, []).append(action)
    return [Choice(form, each, rules_now[form.type].price(view, view.you)) for form, each in by_form.items()]


def for_the_script(view: View, names: Mapping[str, str], choices: Sequence[Choice]) -> dict[str, Any]:
    pointed = [choice for choice in choices if choice.manner == "point"]
    places = {place for choice in choices for action in choice.actions for place in action.places}
    return {
        "choices": [_choice(choice, names) for choice in pointed],
        "spots": {place: _spot(view, place) for place in view.board.grid.in_order(places)},
    }


def _choice(choice: Choice, names: Mapping[str, str]) -> dict[str, Any]:
    slots = choice.form.slots
    return {
        "key": choice.key,
        "isPlan": choice.is_plan,
        "label": f"Plan: {choice.label.lower()}" if choice.is_plan else choice.label,
        "about": choice.form.about,
        "price": choice.price.items() if choice.price else [],
        "slots": [{"name": slot.name, "kind": slot.kind, "isPlace": slot.kind in PLACE_KINDS} for slot in slots],
        "moves": [
            {
                "command": f"plan {action}" if choice.is_plan else action.command,
                "values": [_in_words(slot, value, names) for slot, value in zip(slots, action.args, strict=True)],
            }
            for action in choice.actions
        ],
    }


def _in_words(slot: Slot, value: Any, names: Mapping[str, str]) -> str:
    if value is None:
        return "nobody" if slot.kind == "seat" else "none"
    return f"{names[value]} ({value})" if slot.kind == "seat" else str(value)


def _spot(view: View, place: Place) -> dict[str, Any]:
    board = view.board
    harbours = map(harbour_name, board.harbours_at.get(place, ()))
    there = ", ".join(filter(None, [what_lies_at(board, place), *(f"harbour {name}" for name in harbours)]))
    is_taken = place in view.all_buildings() or place in view.taken_edges()
    return {**spot_of(board.grid, place)._asdict(), "kind": "piece" if is_taken else kind_of(place), "there": there}
