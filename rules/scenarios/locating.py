"""From a problem back to its line in the file."""

import re
from collections.abc import Iterable

from rules.board.places import Point, point_of
from rules.frame.options import Problem, plain_word
from rules.scenarios.text import tidy

Path = tuple[str, ...]

_KEY = re.compile(r"\s*(\[*)\s*([\w\"'. -]+?)\s*[\]=]")
_PLACE = re.compile(r"\b[A-Z][0-9]{1,2}(?:\.[0-9]{1,2})?\b")
_MAP_TEXT = re.compile(r"[^=\n]*+=[ \t]*+(\"\"\"|''')(.*?)\1", re.DOTALL)


def with_lines(problems: Iterable[Problem], source: str) -> list[Problem]:
    """Give each problem its line: that of its row of the map, of the place that it names, or of its key."""
    index = _Index(tidy(source))
    located = (problem._replace(line=problem.line or index.line_of(problem)) for problem in problems)
    return sorted(dict.fromkeys(located), key=lambda problem: problem.line or 0)


class _Index:
    def __init__(self, text: str) -> None:
        self.keys: dict[Path, int] = {}
        self.places: dict[tuple[Path, Point | None], int] = {}
        lines = text.split("\n")
        table: Path = ()
        path: Path = ()
        for number, line in enumerate(lines, 1):
            if match := _KEY.match(" ".join(line[:200].split())):
                keys = tuple(plain_word(key.strip("\"' ")) for key in match[2].split("."))
                if match[1]:
                    table, keys = keys, ()
                path = table + keys
            for prefix in _prefixes(path):
                self.keys.setdefault(prefix, number)
                for name in _PLACE.findall(line.upper()):
                    self.places.setdefault((prefix, point_of(name)), number)
        self.rows = _lines_of_rows(lines, self.keys.get(("map",), 1))

    def line_of(self, problem: Problem) -> int | None:
        key = next((path for path in _prefixes(tuple(map(plain_word, problem.path))) if path in self.keys), None)
        if key is None:
            return None
        place = _PLACE.search(" ".join([*problem.path, problem.message]))
        if place is None:
            return self.keys[key]
        if key == ("map",):
            return self.rows.get(place[0][0], self.keys[key])
        return self.places.get((key, point_of(place[0])), self.keys[key])


def _prefixes(path: Path) -> list[Path]:
    """The longest first."""
    return [path[:size] for size in range(len(path), 0, -1)]


def _lines_of_rows(lines: list[str], first: int) -> dict[str, int]:
    """By row letter."""
    match = _MAP_TEXT.match("\n".join(lines[first - 1 :]))
    rows = [number for number, row in enumerate(match[2].split("\n"), first) if row.strip(" \t\\")] if match else []
    return dict(zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", rows, strict=False))
