"""A scenario's text as a document that keeps its comments and layout, with keys found however they are spelled."""

import re
from collections.abc import Iterator, Mapping, MutableMapping, Sequence
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import InlineTable

from rules import ScenarioError
from rules.board.places import Point, point_of
from rules.frame.options import plain_word
from rules.scenarios.text import as_meant, parse_toml, tidy
from rules.state.message import Message
from service.base.errors import Invalid

TomlTable = MutableMapping[str, Any]

_DEEPEST_HEADING = 2  # as in `[twists.NAME]`


def open_document(source: str) -> tomlkit.TOMLDocument:
    """What a word processor did to the text is undone only if it cannot be read otherwise."""
    try:
        parse_toml(source)  # it refuses what would take long
    except ScenarioError as error:
        raise Invalid("bad_scenario", Message("Mend the text first. {problem}", problem=str(error))) from None
    for attempt in _readings(source):
        with suppress(TOMLKitError):
            return tomlkit.parse(attempt)
    raise Invalid("bad_scenario", Message("This text can be changed only by typing."))


def _readings(source: str) -> Iterator[str]:
    yield source
    yield tidy(source)
    yield as_meant(tidy(source))


def spelling_of(key: str, table: Mapping[str, Any]) -> str:
    return next((written for written in table if plain_word(written) == key), key)


def value_at(table: Any, *path: str) -> Any:
    for key in path:
        written = spelling_of(key, table) if isinstance(table, Mapping) else None
        if written is None or written not in table:
            return None
        table = table[written]
    return table


def table_at(document: TomlTable, path: Sequence[str]) -> TomlTable:
    """Made if it is missing, or if a mere `true` stands for it."""
    table = document
    for depth, key in enumerate(path, 1):
        written = spelling_of(key, table)
        if not isinstance(table.get(written), Mapping):
            is_inline = isinstance(table, InlineTable) or written in table or depth > _DEEPEST_HEADING
            table[written] = tomlkit.inline_table() if is_inline else tomlkit.table(is_super_table=depth < len(path))
        table = table[written]
    return table


def put(document: TomlTable, path: Sequence[str], value: Any) -> None:
    """With None, the key goes."""
    *tables, key = path
    if value is not None:
        table = table_at(document, tables)
        table[spelling_of(key, table)] = tomlkit.value(_nested(value))
    elif value_at(document, *path) is not None:
        table = table_at(document, tables)
        del table[spelling_of(key, table)]


def point_written(name: Any) -> Point | None:
    """Where a place lies, however its name is spelled."""
    return point_of(re.sub(r"[-,\s]+", ".", str(name).strip().upper()))


def as_typed(value: Any) -> str:
    if value is None or isinstance(value, str):
        return str(value or "")
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{tomlkit.key(key)} = {_nested(each)}" for key, each in value.items()) + " }"
    return f"[{', '.join(map(_nested, value))}]" if isinstance(value, list) else _nested(value)


def _nested(value: Any) -> str:
    return as_typed(value) if isinstance(value, Mapping | list) else tomlkit.item(value).as_string()


def with_headings_of(before: str, after: str) -> str:
    """tomlkit counts a comment above a `[table]` to the table before it, and would delete it with that one."""
    comment = ""
    for line in before.splitlines(keepends=True):
        if line.lstrip().startswith("#"):
            comment += line
            continue
        if line.startswith("[") and comment not in after:
            after = after.replace(f"\n{line}", f"\n{comment}{line}", 1)
        comment = ""
    return after


def with_line_ends_of(original: str, typed: str) -> str:
    """Restore the original line ends, which a browser changes."""
    plain, plain_original = (re.sub(r"\r\n?", "\n", text) for text in (typed, original))
    if plain == plain_original:
        return original
    return plain.replace("\n", "\r\n") if "\r\n" in original else plain
