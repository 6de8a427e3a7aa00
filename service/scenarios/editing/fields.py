"""The keys of a scenario and its twists as form fields, made from what each declares."""

import dataclasses
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple

import tomlkit
from tomlkit.exceptions import TOMLKitError

from rules.frame.options import options_of, plain_word
from rules.frame.twist import Twist
from rules.scenarios.keys import FileKeys, PoolKeys
from rules.state.message import Message, colour, in_context
from rules.twists import all_twists
from service.base.errors import Invalid
from service.scenarios.editing.document import TomlTable, as_typed, put, spelling_of, table_at, value_at
from service.scenarios.editing.switching import is_on

MAX_VALUE_LENGTH = 12_000

# The label and hint of each.
_BASICS = {
    "name": (in_context("editor field", "Name"), Message("As the gallery shows it.")),
    "about": (in_context("editor field", "About"), Message("A few words on it.")),
    "players": (in_context("editor field", "Players"), Message("The fewest and the most, as in `2, 4`.")),
    "points": (in_context("editor field", "Points"), Message("Points to win.")),
    "setup_on": (
        in_context("editor field", "Setup on"),
        Message("The islands open in set-up, each by one hex. Empty is all."),
    ),
    "robber": (in_context("editor field", "Robber"), Message("The hex where it starts. Empty is the first desert.")),
}


class Field(NamedTuple):
    path: tuple[str, ...]
    kind: Literal["text", "switch", "value"]  # a value is typed as TOML
    label: Message
    about: Message
    value: str | bool
    example: str = ""


class TwistForm(NamedTuple):
    name: str
    title: Message
    summary: Message | None
    is_on: bool
    fields: list[Field]


def basic_fields(document: TomlTable) -> list[Field]:
    return [
        _field(document, (key,), options_of(FileKeys)[key])._replace(label=label, about=hint)
        for key, (label, hint) in _BASICS.items()
    ]


def pool_fields(document: TomlTable) -> list[Field]:
    return [_field(document, ("pool", key), option) for key, option in options_of(PoolKeys).items()]


def twist_forms(document: TomlTable) -> list[TwistForm]:
    kinds = sorted(all_twists().values(), key=lambda kind: str(kind.title))
    return [
        TwistForm(kind.name, kind.title, kind.summary, is_on(document, kind.name), _twist_fields(document, kind))
        for kind in kinds
    ]


def set_value(document: TomlTable, path: Sequence[str], typed: str) -> None:
    """With nothing typed, the key goes, so that its default holds."""
    *tables, key = path or ("",)
    option = _options_in(tables).get(key) or _options_in(tables).get("*")
    if option is None or len(typed) > MAX_VALUE_LENGTH:
        raise Invalid("bad_edit", Message("There is no such field, or this is more than it holds."))
    if typed.strip():
        table = table_at(document, tables)
        if table.get(spelling_of(key, table)) != (value := _value_of(typed.strip(), option)):
            table[spelling_of(key, table)] = value
    else:
        put(document, path, None)


def _options_in(tables: Sequence[str]) -> Mapping[str, dataclasses.Field[Any]]:
    match tables:
        case []:
            return {key: options_of(FileKeys)[key] for key in _BASICS}
        case ["pool"]:
            return options_of(PoolKeys)
        case ["twists", name] if name in all_twists():
            return options_of(all_twists()[name])
    return {}


def _twist_fields(document: TomlTable, kind: type[Twist[Any]]) -> list[Field]:
    options, example = options_of(kind), tomlkit.parse(kind.example)
    keys = [key for key in options if key != "*"]
    if "*" in options:
        written = value_at(document, "twists", kind.name)
        keys = list(dict.fromkeys([*keys, *map(plain_word, written if isinstance(written, Mapping) else ())]))
    return [
        _field(document, ("twists", kind.name, key), options.get(key) or options["*"], example.get(key)) for key in keys
    ]


def _field(document: TomlTable, path: tuple[str, ...], option: dataclasses.Field[Any], example: Any = None) -> Field:
    value, about = value_at(document, *path), option.metadata["description"]
    label = option.metadata["label"] or colour(path[-1].replace("_", " "))  # a seat, or a name that the author chose
    if option.type is bool:
        if value is None and option.default_factory is not dataclasses.MISSING:
            value = option.default_factory()
        return Field(path, "switch", label, about, plain_word(str(value)) in ("true", "yes", "on"))
    return Field(path, "text" if _is_text(option) else "value", label, about, as_typed(value), as_typed(example))


def _is_text(option: dataclasses.Field[Any]) -> bool:
    return option.type in (str, str | None)


def _value_of(typed: str, option: dataclasses.Field[Any]) -> Any:
    """Brackets and quotes may be left out: `B2, C4` is a list, and `ore = 1` a table."""
    if _is_text(option):
        return tomlkit.string(typed, multiline="\n" in typed)
    for attempt in (typed, f"[{typed}]", f"{{ {typed} }}"):
        with suppress(TOMLKitError, RecursionError):
            if len(read := tomlkit.parse(f"value = {attempt}")) == 1:  # a further line would be dropped
                return read.item("value")
    if option.type is int and "\n" not in typed:
        return typed  # the check then quotes it as it was typed
    if re.search(r"[{}=]", typed):
        raise Invalid(
            "bad_edit", Message("`{typed}` cannot be read. Check its quotes, commas and brackets.", typed=typed[:60])
        )
    words = re.findall(r"[^\s,;\[\]\"'“”]+", typed)
    return [int(word) if re.fullmatch("[0-9]{1,9}", word) else word for word in words]
