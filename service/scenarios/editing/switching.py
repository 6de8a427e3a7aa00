"""Switching a twist on, with all that it needs to be played, and off again."""

from collections.abc import Sequence
from typing import Any

from rules.board.board import SEA
from rules.frame.options import did_you_mean
from rules.frame.twist import Twist
from rules.scenarios.reader import examine
from rules.state.message import Message, sentences
from rules.state.scenario import Scenario
from rules.twists import all_twists
from service.base.errors import Invalid
from service.scenarios.editing.cells import Drawing
from service.scenarios.editing.document import TomlTable, put, table_at, value_at


def is_on(document: TomlTable, name: str) -> bool:
    keys = value_at(document, "twists", name)
    return keys is not None and keys is not False


def switch_twist(document: TomlTable, name: str, is_wanted: bool) -> None:
    if name not in all_twists():
        message = Message("Unknown twist `{word}`.", word=name[:60])
        raise Invalid("bad_edit", sentences(message, did_you_mean(name, all_twists())))
    if is_wanted != is_on(document, name):
        (_switch_on if is_wanted else _switch_off)(document, all_twists()[name])


def _switch_on(document: TomlTable, kind: type[Twist[Any]]) -> None:
    _expect_no_clash(document, kind)
    for needed in kind.requires:
        switch_twist(document, needed, True)
    scenario = _scenario_in(document)
    start = kind.start(scenario)
    adds_hexes = start.board not in (None, scenario.drawn)
    if start.board and adds_hexes:
        Drawing(document).redraw(scenario.drawn, start.board)
    if scenario.pieces.ships == 0 and (kind.needs_ships or adds_hexes):
        put(document, ("pieces", "ships"), None)
    table_at(document, ("twists", kind.name))
    own_keys: dict[Sequence[str], Any] = {("twists", kind.name, key): value for key, value in start.keys.items()}
    for path, value in (*start.file_keys.items(), *own_keys.items()):
        put(document, path, value)


def _expect_no_clash(document: TomlTable, kind: type[Twist[Any]]) -> None:
    for name, other in all_twists().items():
        if is_on(document, name) and (name in kind.excludes or kind.name in other.excludes):
            message = Message(
                "The twists “{one}” and “{other}” do not go together. Switch off “{other}” first.",
                one=kind.title,
                other=other.title,
            )
            raise Invalid("bad_edit", message)


def _scenario_in(document: Any) -> Scenario:
    scenario, _ = examine(document.as_string(), None)
    if scenario is None or not scenario.drawn.islands:
        raise Invalid("bad_edit", Message("Mend what the check names first."))
    return scenario


def _switch_off(document: TomlTable, kind: type[Twist[Any]]) -> None:
    put(document, ("twists", kind.name), None)
    if kind.terrains:
        drawing = Drawing(document)
        drawing.paint([hex_ for hex_, cell in drawing.cells().items() if cell.terrain in kind.terrains], SEA)
