"""A schema and an example for each action, from its form."""

from rules import RESOURCES, SEATS
from rules.board.board import SEA, Board
from rules.board.places import hex_name
from rules.frame.forms import Form, Slot
from rules.language.grammar import Grammar
from rules.language.reading import read_commands
from rules.language.slots import Context
from service.api.kinds.unions import JsonSchema, reference, union

_SLOTS: dict[str, JsonSchema] = {
    "hex": {"type": "string", "description": "A hex, like `D4`."},
    "corner": {"type": "string", "description": "A corner, like `D4.12`."},
    "edge": {"type": "string", "description": "An edge, like `D4.3`."},
    "seat": {"type": "string", "description": f"A seat ({', '.join(SEATS)}), or its player's name."},
    "resource": {"type": "string", "enum": list(RESOURCES)},
    "number": {"type": "integer", "minimum": 0},
    "cards": reference("Bundle"),
}
_COMMAND = {"type": "string", "description": "The same as text. It is always in `legal`, and is ignored when sent."}


def action_schemas(grammar: Grammar) -> dict[str, JsonSchema]:
    cells = {hex_name(row, column): SEA for row in range(12) for column in range(12)}
    context = Context(Board(cells, numbers={}, harbours={}))  # room for the places that examples name
    kinds = {kind: _schema(form, grammar, context) for kind, form in grammar.forms.items()}
    about = "A move, a standing order, table talk or any other command."
    return union("Action", about, kinds, shared={"properties": {"command": _COMMAND}})


def _schema(form: Form, grammar: Grammar, context: Context) -> JsonSchema:
    [example] = read_commands(form.example, context, grammar=grammar)
    return {
        "description": f"{form.about} As text: `{form.example}`.",
        "properties": {slot.name: _slot(slot) for slot in form.slots},
        "required": [slot.name for slot in form.slots if not slot.optional],
        "examples": [example.to_json()],
    }


def _slot(slot: Slot) -> JsonSchema:
    if slot.choices:
        return {"type": "string", "enum": slot.choices}
    return _SLOTS.get(slot.kind, {"type": "string", "description": "As in the typed command."})
