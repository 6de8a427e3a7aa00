"""The syntax of a Pioneers `.game` file."""

import difflib
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.board.board import ANY_HARBOUR, DESERT, GOLD, SEA
from rules.frame.options import Problem, shown
from rules.scenarios.text import ScenarioError, expect_text, tidy, without_fence

PIECES = {f"num-{piece}": piece for piece in ("roads", "ships", "settlements", "cities")}
CARDS = {
    "develop-soldier": "knight",
    "develop-road": "roads",
    "develop-plenty": "plenty",
    "develop-monopoly": "monopoly",
    **{f"develop-{card}": "point" for card in ("chapel", "university", "governor", "library", "market")},
}

_COUNTS = (
    *PIECES,
    *CARDS,
    *("num-players", "victory-points", "resource-count", "num-bridges", "num-city-walls", "sevens-rule"),
    *("num-dice-decks", "num-removed-dice-cards"),
)
_FLAGS = (
    *("use-pirate", "random-terrain", "domestic-trade", "strict-trade", "use-dice-deck"),
    "check-victory-at-end-of-turn",
)
_LISTS = ("chits", "island-discovery-bonus")
_WITHOUT_EFFECT = ("variant", "new-rule")
_KEYS = ("title", "desc", "map", "nosetup", *_COUNTS, *_FLAGS, *_LISTS)

_TERRAINS = {"t": "wood", "h": "brick", "p": "wool", "f": "grain", "m": "ore", "g": GOLD, "d": DESERT}
_TRADES = {"l": "wood", "b": "brick", "w": "wool", "g": "grain", "o": "ore", "?": ANY_HARBOUR, "m": GOLD}
_LAND_CELL = re.compile(r"(?P<terrain>[thpfmgd])(?P<place>[0-9]{1,9})\+?")
_SEA_CELL = re.compile(r"s(?P<place>[0-9]{1,9})?(?P<pirate>r)?(?:(?P<trade>[lbwgom?])(?P<direction>[0-5])?)?\+?")


class Cell(NamedTuple):
    terrain: str
    place: int | None  # in the sequence by which numbers are laid
    pinned: bool
    line: int
    trade: str | None = None
    direction: int = 0
    has_pirate: bool = False


class Closed(NamedTuple):
    """A `nosetup` line."""

    column: int
    row: int
    corner: int
    line: int


@dataclass
class GameFile:
    title: str = ""
    description: list[str] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=lambda: dict.fromkeys(_COUNTS, 0))
    flags: set[str] = field(default_factory=set)
    lists: dict[str, list[int]] = field(default_factory=dict)
    rows: list[list[Cell | None]] = field(default_factory=list)
    closed: list[Closed] = field(default_factory=list)
    lines: dict[str, int] = field(default_factory=dict)  # where each key stands


class _BadLine(Exception):
    pass


def is_pioneers(text: str) -> bool:
    """Whether a file has the keys of Pioneers, and not the `key = value` of TOML."""
    text = tidy(text)
    has_its_keys = re.search(r"(?im)^[ \t]*+(map[ \t]*+$|(title|chits|num-players)[ \t]++[^=\n])", text)
    return bool(has_its_keys) and not re.search(r"(?im)^[ \t]*+(map|name)[ \t]*+=", text)


def read_game_file(text: str) -> GameFile:
    """Raises `ScenarioError`, which names every line that cannot be read."""
    expect_text(text)
    if not is_pioneers(text):
        raise ScenarioError([Problem((), "This is no Pioneers map, which has the lines `title`, `chits` and `map`.")])
    game, in_map = GameFile(), False
    problems: list[Problem] = []
    for number, line in enumerate(map(str.strip, without_fence(tidy(text)).split("\n")), 1):
        if not line or line.startswith("#"):
            continue
        if in_map and line == ".":
            in_map = False
        elif in_map:
            game.rows.append([_cell(word, number, problems) for word in _words(line)])
        else:
            key = line.split()[0]
            in_map = key.lower() == "map"
            try:
                _read_key(game, key.lower(), line.removeprefix(key).strip(), number)
            except _BadLine as fault:
                problems.append(Problem((), str(fault), number))
    if in_map:
        message = "The map never ends, so the file may be cut short. Put a line with only `.` after its last row."
        problems.append(Problem((), message, game.lines["map"]))
    missing = [key for key in ("title", "chits", "map") if key not in game.lines]
    problems += [Problem((), f"The line `{key}` is missing. Every Pioneers map has one.") for key in missing]
    if problems:
        raise ScenarioError(problems)
    return game


def _read_key(game: GameFile, key: str, value: str, line: int) -> None:
    if key in game.lines and key not in ("desc", "nosetup", *_FLAGS, *_WITHOUT_EFFECT):
        raise _BadLine(f"`{key}` is given twice, first in line {game.lines[key]}. Keep one.")
    game.lines[key] = line
    if key == "title":
        game.title = value
    elif key == "desc":
        game.description.append(value)
    elif key in (*_FLAGS, "map"):
        if value:
            raise _BadLine(f"`{key}` stands alone on its line. Remove {shown(value)}, or the whole line.")
        game.flags.add(key)
    elif key in _LISTS:
        game.lists[key] = _numbers(key, value)
    elif key in _COUNTS:
        numbers = _numbers(key, value)
        if len(numbers) != 1 or numbers[0] < 0:
            raise _BadLine(f"`{key}` takes one whole number, 0 or more, not {shown(value)}.")
        game.counts[key] = numbers[0]
    elif key == "nosetup":
        numbers = _numbers(key, value)
        if len(numbers) != 3 or not 0 <= numbers[2] <= 5:
            raise _BadLine("`nosetup` takes a column, a row and a corner from 0 to 5, as in `nosetup 3 1 0`.")
        game.closed.append(Closed(numbers[0], numbers[1], numbers[2], line))
    elif key not in _WITHOUT_EFFECT:
        close = difflib.get_close_matches(key[:60], _KEYS, n=1)
        raise _BadLine(f"Unknown key {shown(key)}. " + (f"Did you mean `{close[0]}`?" if close else "Remove the line."))


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _numbers(key: str, value: str) -> list[int]:
    words = [word.strip("\"'") for word in _words(value)]
    for word in words:
        if not re.fullmatch(r"-?[0-9]{1,9}", word):
            raise _BadLine(f"`{key}` takes whole numbers, not {shown(word)}.")
    return list(map(int, words))


def _cell(word: str, line: int, problems: list[Problem]) -> Cell | None:
    pinned = word.endswith("+")
    if land := _LAND_CELL.fullmatch(word.lower()):
        return Cell(_TERRAINS[land["terrain"]], int(land["place"]), pinned, line)
    if sea := _SEA_CELL.fullmatch(word.lower()):
        place = int(sea["place"]) if sea["place"] else None
        return Cell(
            SEA, place, pinned, line, _TRADES.get(sea["trade"]), int(sea["direction"] or 0), bool(sea["pirate"])
        )
    if word not in ("-", "–", "—"):
        advice = "Write land with its place in the sequence (`t12`), sea (`s`, `sw5`), or `-` for no hex."
        problems.append(Problem((), f"{shown(word)} is no cell. {advice}", line))
    return None
