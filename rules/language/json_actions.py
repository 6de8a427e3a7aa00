"""Actions as clients send them: `{"type": "settle", "corner": "D4.12"}`."""

from collections.abc import Mapping
from typing import Any

from rules.frame.forms import Action, Form, Slot
from rules.frame.options import unknown
from rules.language.grammar import TEXT, Grammar
from rules.language.reading import move_grammar
from rules.language.slots import Context, reader_of
from rules.language.words import without_invisibles, words_of
from rules.state.cards import RESOURCES, Cards
from rules.state.refusal import Refusal

MAX_AMOUNT = 999_999


def action_from_json(data: Mapping[str, Any], context: Context, grammar: Grammar | None = None) -> Action:
    """Read an action object. An entry of a legal list can be sent back as it is."""
    grammar = grammar or move_grammar()
    kind = data.get("type")
    form = grammar.forms.get(kind) if isinstance(kind, str) else None
    if form is None:
        raise Refusal("unreadable", unknown("action type", kind, grammar.forms))
    fields = ["type", "command", *(slot.name for slot in form.slots)]
    for key in data:
        if key not in fields:
            raise Refusal("unreadable", unknown(f"field of `{form.type}`", key, fields))
    return Action(form, tuple(_value(form, slot, data.get(slot.name), context, grammar) for slot in form.slots))


def _value(form: Form, slot: Slot, value: Any, context: Context, grammar: Grammar) -> Any:
    if value is None and slot.optional:
        return None
    if slot.kind == "cards" and isinstance(value, Mapping):
        amounts_are_sound = all(type(amount) is int and 0 <= amount <= MAX_AMOUNT for amount in value.values())
        if amounts_are_sound and set(value) <= set(RESOURCES):
            return Cards.from_counts(value)
    elif slot.kind == TEXT:
        if isinstance(value, str) and (text := without_invisibles(value).strip()):
            return text
    elif (isinstance(value, str) or (type(value) is int and value >= 0)) and (words := words_of(str(value)[:200])):
        for read, end in reader_of(slot, grammar.readers)(words, 0, context):
            if end == len(words):
                return read
    message = f"`{form.type}` needs `{slot.name}` ({slot.kind.replace('|', ' or ')}), as in `{form.example}`."
    raise Refusal("unreadable", message)
