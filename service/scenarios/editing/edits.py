"""Apply one edit to a scenario's text."""

from collections.abc import Mapping
from typing import Any

from tomlkit.exceptions import TOMLKitError

from rules.state.message import Message
from service.base.errors import Invalid
from service.scenarios.editing.cells import Drawing
from service.scenarios.editing.document import TomlTable, open_document, with_headings_of
from service.scenarios.editing.fields import set_value
from service.scenarios.editing.harbours import set_harbour
from service.scenarios.editing.places import toggle_place
from service.scenarios.editing.switching import switch_twist

STARTER = '''\
name = "My Island"
about = ""
players = [2, 3]
points = 10
map = """
sea     sea     sea     sea     sea     sea     sea
    sea     wood5   grain9  wool4   sea     sea     sea
sea     brick8  ore10   desert  wood6   sea     sea
    sea     wool3   grain6  ore11   sea     sea     sea
sea     sea     wood9   brick4  sea     sea     sea
    sea     sea     sea     sea     sea     sea     sea
"""
'''


def edited(source: str, edit: Mapping[str, Any]) -> str:
    """The result is always TOML, though it need not be a scenario that is fit to play."""
    document = open_document(source)
    try:
        _apply(document, edit)
        text = with_headings_of(source, document.as_string())
    except (TOMLKitError, UnicodeError):
        raise Invalid(
            "bad_edit", Message("The way this text is laid out keeps that from working. Type the change.")
        ) from None
    open_document(text)
    return text


def _apply(document: TomlTable, edit: Mapping[str, Any]) -> None:
    match edit:
        case {"do": "terrain", "at": list(hexes), "value": str(terrain)}:
            Drawing(document).paint(list(map(str, hexes)), terrain)
        case {"do": "number", "at": list(hexes), "value": int() | None as number}:
            Drawing(document).number(list(map(str, hexes)), number)
        case {"do": "harbour", "at": [str(edge)], "value": str() | None as trade}:
            set_harbour(document, edge, trade)
        case {"do": "place", "at": [str(place)], "value": list(path)}:
            toggle_place(document, list(map(str, path)), place)
        case {"do": "grow", "rows": int(rows), "columns": int(columns)}:
            drawing = Drawing(document)
            drawing.resize(drawing.height + rows, drawing.width + columns)
        case {"do": "twist", "name": str(name), "value": bool(is_on)}:
            switch_twist(document, name, is_on)
        case {"do": "set", "path": list(path), "value": str(typed)}:
            set_value(document, list(map(str, path)), typed)
        case _:
            raise Invalid("bad_edit", Message("That is no edit that the workshop knows."))
