"""Group the legal moves for the page and its script. It goes by each form's slots, so a twist needs nothing here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import rules
from rules import RESOURCES, Action, Cards, View
from rules.board.board import ANY_HARBOUR
from rules.board.places import Place, kind_of
from rules.engine.foresight import rich_turn_after
from rules.engine.prices import price_list
from rules.engine.rulebook import rulebook_of
from rules.engine.verbs import ANSWERS_TO_OFFERS
from rules.frame.forms import Form, Slot
from rules.frame.twist import twists_of
from rules.state.message import CommandText, Listing, Message, Param, amount_of, colour, in_context, verbatim
from rules.state.names import a_harbour, harbour_name, hex_labels, resource_name
from service.base.templating import wording, words
from service.games.orders.book import Order
from service.games.orders.plan_check import planned_move
from service.pictures.drawing import spot_of

_PLACE_KINDS = ("hex", "corner", "edge")
_ONE_TAP = ("roll", "end")
_LABELS = {
    "roll": Message("Roll the dice"),
    "end": Message("End turn"),
    "settle": Message("Settle"),
    "city": Message("City"),
    "road": Message("Road"),
    "ship": Message("Ship"),
    "move": Message("Move a ship"),
    "buy_card": Message("Buy card"),
    "trade": Message("Trade with the bank"),
    "discard": Message("Discard"),
    "gold": Message("Take gold"),
    "robber": Message("Robber"),
    "play_knight": Message("Play knight"),
    "play_roads": Message("Play Road Building"),
    "play_plenty": Message("Play Year of Plenty"),
    "play_monopoly": Message("Play monopoly"),
}
# By a slot's name or else its kind: the question for it, and the caption of the answer.
_SLOT_WORDS = {
    "give": (Message("What do you give?"), Message("You give")),
    "get": (Message("What do you get?"), Message("You get")),
    "seat": (Message("Which player?"), Message("Player")),
    "resource": (Message("Which resource?"), Message("Resource")),
}
_OTHER_SLOT_WORDS = (Message("Which one?"), Message("Your choice"))


@dataclass(frozen=True)
class MoveGroup:
    """All that can be done now with one form."""

    form: Form
    actions: Sequence[Action]
    price: Cards | None
    label: Message
    is_plan: bool = False

    @property
    def key(self) -> str:
        return f"plan-{self.form.type}" if self.is_plan else self.form.type

    @property
    def control(self) -> str:
        """How the page asks for it. For a lone bundle the list may hold just one choice, so cards are counted out."""
        if self.form.type in _ONE_TAP:
            return "tap"
        if self.form.type in ANSWERS_TO_OFFERS:
            return "answer"
        return "count" if [slot.kind for slot in self.form.slots] == ["cards"] else "point"


def legal_choices(view: View) -> list[MoveGroup]:
    assert view.you is not None
    by_form: dict[Form, list[Action]] = {}
    for action in view.legal:
        by_form.setdefault(action.form, []).append(action)
    groups = []
    for form, actions in by_form.items():
        price = rulebook_of(view.scenario).rules[view.task.kind][form.type].price(view, view.you)
        groups.append(MoveGroup(form, actions, price, _LABELS.get(form.type) or form.label or _command_words(form)))
    return groups


def plan_choices(view: View, plans: Sequence[Order]) -> list[MoveGroup]:
    """What the seat could buy in a turn with cards to spare, once its earlier plans are carried out."""
    assert view.you is not None
    state = rich_turn_after(view, [planned_move(plan, view) for plan in plans])
    bought = {price.action_type: price.name for price in price_list(view.scenario)}
    return [
        replace(group, is_plan=True, label=Message("Plan: {what}", what=bought.get(group.form.type, group.label)))
        for group in legal_choices(rules.view_for(state, view.you))
        if group.price
    ]


def _command_words(form: Form) -> Message:
    """For a twist's move that has no label."""
    parts = [part for group in form.patterns[0] for part in group.parts if isinstance(part, str)]
    return verbatim(CommandText(" ".join(parts)))


def for_the_script(view: View, names: Mapping[str, str], groups: Sequence[MoveGroup]) -> dict[str, Any]:
    own_words = {word: twist.name_of(word) for twist in twists_of(view.scenario) for word in twist.own_words()}
    places = {place for group in groups for action in group.actions for place in action.places}
    return {
        "choices": [_group_data(group, names, own_words) for group in groups if group.control == "point"],
        "spots": {place: _spot_data(view, place) for place in view.board.grid.in_order(places)},
    }


def _group_data(group: MoveGroup, names: Mapping[str, str], own_words: Mapping[str, Param]) -> dict[str, Any]:
    slots, reader = group.form.slots, wording()
    return {
        "key": group.key,
        "isPlan": group.is_plan,
        "label": reader.heading(group.label),
        "about": reader.text(group.form.about),
        "price": [(kind, reader.text(amount_of(kind, count))) for kind, count in (group.price or Cards()).items()],
        "slots": [_slot_data(slot) for slot in slots],
        "moves": [
            {
                "command": f"plan {action}" if group.is_plan else action.command,
                "values": [
                    words(own_words.get(value) or _shown(slot, value, names))
                    for slot, value in zip(slots, action.args, strict=True)
                ],
                "tints": [_resource_in(value) for value in action.args],
            }
            for action in group.actions
        ],
    }


def _slot_data(slot: Slot) -> dict[str, Any]:
    question, caption = _SLOT_WORDS.get(slot.name) or _SLOT_WORDS.get(slot.kind, _OTHER_SLOT_WORDS)
    return {"isPlace": slot.kind in _PLACE_KINDS, "question": words(question), "caption": words(caption)}


def _shown(slot: Slot, value: Any, names: Mapping[str, str]) -> Param:
    if slot.kind == "seat":
        return Message("{name} ({colour})", name=names[value], colour=colour(value)) if value else Message("nobody")
    if value is None:
        return in_context("choice", "none")
    if value == ANY_HARBOUR:
        return harbour_name(value)
    if value in RESOURCES:
        return resource_name(value)
    return value if isinstance(value, Cards) else str(value)


def _resource_in(value: Any) -> str | None:
    """Its button takes that colour."""
    if isinstance(value, Cards):
        return next((kind for kind, _ in value.items()), None)
    return value if value in RESOURCES else None


def _spot_data(view: View, place: Place) -> dict[str, Any]:
    board = view.board
    there = [*hex_labels(board, place), *map(a_harbour, board.harbours_at.get(place, ()))]
    name = words(Message("{place} ({there})", place=place, there=Listing(there, "commas"))) if there else place
    is_taken = place in view.all_buildings() or place in view.taken_edges()
    return {**spot_of(board.grid, place)._asdict(), "kind": "piece" if is_taken else kind_of(place), "name": name}
