"""Writing a scenario file that people can read and go on editing."""

import re
from collections.abc import Mapping
from typing import Any

LINE_LENGTH = 100
CELL_WIDTH = 8


def drawing_of(cells: Mapping[tuple[int, int], str]) -> str:
    """A `map` from cells by row and column, with every second row indented as on the board."""
    lines = []
    for row in range(max(row for row, _ in cells) + 1):
        last = max((column for at, column in cells if at == row), default=0)
        words = (cells.get((row, column), "-").ljust(CELL_WIDTH) for column in range(last + 1))
        lines.append(" " * (CELL_WIDTH // 2 * (row % 2)) + "".join(words).rstrip())
    return "\n".join(lines) + "\n"


def scenario_file(keys: Mapping[str, Any], tables: Mapping[str, Mapping[str, Any]]) -> str:
    """Keys whose value is None or empty are left out."""
    return _lines(keys) + "".join(f"\n[{name}]\n{_lines(table)}" for name, table in tables.items())


def _lines(keys: Mapping[str, Any]) -> str:
    return "".join(f"{key} = {_value(value)}\n" for key, value in keys.items() if value not in (None, [], {}))


def _value(value: Any) -> str:
    if isinstance(value, str):
        escaped = re.sub(r'["\\\x00-\x09\x0b-\x1f\x7f]', _escape, value)
        return f'"""\n{escaped}"""' if "\n" in value else f'"{escaped}"'
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key} = {_value(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list):
        return _list([_value(each) for each in value])
    return str(value)


def _escape(match: re.Match[str]) -> str:
    return f"\\{match[0]}" if match[0] in '"\\' else f"\\u{ord(match[0]):04X}"


def _list(items: list[str]) -> str:
    lines = [""]
    for item in items:
        if len(lines[-1]) + len(item) > LINE_LENGTH:
            lines.append("")
        lines[-1] += f" {item},"
    return f"[{', '.join(items)}]" if len(lines) == 1 else "[\n" + "".join(f" {line}\n" for line in lines) + "]"
