"""What whoever makes a game may change about its scenario."""

from collections.abc import Mapping
from typing import Any

from rules.frame.options import Spot, Unreadable, flag, one_of, options_of, table_of, whole
from rules.frame.twist import Twist
from rules.twists import all_twists

BOARDS = ("fixed", "shuffled")

_READERS = {"points": whole(1, 1000), "board": one_of("board", BOARDS), "turn_limit": whole(1, 1_000_000)}


def read_game_options(options: Mapping[str, Any], spot: Spot) -> dict[str, Any]:
    """The options in their plain spelling. An optional twist is true, false, or the value of its only key."""
    optional = {name: twist for name, twist in all_twists().items() if twist.optional}

    def read(value: Any, at: Spot) -> Any:
        key = at.path[-1]
        if key in _READERS:
            return _READERS[key](value, at)
        number = number_key(optional[key])
        is_a_word = str(value).strip().isalpha()
        return (
            options_of(optional[key])[number].metadata["read"](value, at)
            if number and not is_a_word
            else flag(value, at)
        )

    try:
        plain: dict[str, Any] = table_of("option", [*_READERS, *optional], read)(options, spot)
    except Unreadable:
        return {}
    return plain


def number_key(twist: type[Twist[Any]]) -> str | None:
    """The key that a number given for an optional twist stands for."""
    return next((key for key, field in options_of(twist).items() if field.type is int), None)


def twists_with(options: Mapping[str, Any], in_file: Mapping[str, Any]) -> dict[str, Any]:
    """The `[twists]` table once the options have switched some on and others off."""
    tables = dict(in_file)
    for name, twist in all_twists().items():
        choice = options.get(name)
        if choice is False:
            tables.pop(name, None)
        elif choice is True:
            tables[name] = tables.get(name) or {}
        elif choice is not None:
            tables[name] = {number_key(twist): choice}
    return tables
