"""Painting the map. Each cell is replaced where it stands, so that the drawing keeps its layout."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import tomlkit
from tomlkit.items import String

from rules.board.board import LAND, NUMBERS, PRODUCING, SEA, UNDEALT, Board
from rules.board.places import MAX_COLUMNS, MAX_ROWS, Hex, hex_name, row_and_column
from rules.frame.options import Spot, Unreadable, did_you_mean
from rules.scenarios.maps import board_of
from rules.scenarios.writing import CELL_WIDTH
from rules.state.message import Message, sentences
from rules.twists import all_twists
from service.base.errors import Invalid
from service.scenarios.editing.document import TomlTable, spelling_of, value_at

NO_HEX = "-"
UNREADABLE = "?"

_WORD = re.compile(r"(\S+)([^\S\r\n]*)")
_FAIR_NUMBERS = (5, 9, 4, 10, 3, 11, 6, 8, 2, 12)  # the order in which new land gets them


class Cell(NamedTuple):
    terrain: str
    number: int | None = None

    def __str__(self) -> str:
        return f"{self.terrain}{self.number or ''}"


def terrains() -> list[str]:
    face_down = [terrain for twist in all_twists().values() for terrain in twist.terrains]
    return [SEA, *sorted(LAND - {UNDEALT}), UNDEALT, *face_down, NO_HEX]


def cell_of(word: str) -> Cell:
    if word in "-–—−":
        return Cell(NO_HEX)
    try:
        board = board_of({"A1": word}, Spot((), None, []))
    except Unreadable:
        return Cell(UNREADABLE)
    return Cell(board.terrain["A1"], board.numbers.get("A1"))


class Drawing:
    """The `map` of a document. A short row counts as filled up with holes."""

    def __init__(self, document: TomlTable) -> None:
        drawn = value_at(document, "map")
        if not isinstance(drawn, String):
            raise Invalid("bad_scenario", Message('The text has no map. Write one between `map = """` and `"""`.'))
        written = drawn.as_string()
        self._document = document
        self._quotes = "'''" if written.startswith("'''") else '"""'
        self._is_plain = written.startswith(self._quotes) and "\\" not in written
        self._lines = (written[3:-3] if self._is_plain else f"\n{drawn}").splitlines(keepends=True)
        self._unchanged = list(self._lines)
        self._rows = [at for at, line in enumerate(self._lines) if line.strip()]
        self._line_end = "\r\n" if "\r\n" in written else "\n"
        self.height = len(self._rows)
        self.width = max((len(line.split()) for line in self._lines), default=0)
        _expect_fit(self.height, self.width)

    def cells(self) -> dict[Hex, Cell]:
        rows = ([*self._lines[at].split(), *[NO_HEX] * self.width][: self.width] for at in self._rows)
        return {
            hex_name(row, column): cell_of(word) for row, words in enumerate(rows) for column, word in enumerate(words)
        }

    def paint(self, hexes: Sequence[Hex], terrain: str) -> None:
        """Land keeps its number, and new land gets the rarest one."""
        if terrain not in terrains():
            message = Message("Unknown terrain `{word}`.", word=terrain[:60])
            raise Invalid("bad_edit", sentences(message, did_you_mean(terrain, terrains())))
        cells = self._cells_with(hexes)
        uses = Counter(cell.number for cell in cells.values())
        for hex_ in dict.fromkeys(hexes):
            old = cells[hex_]
            number = old.number if terrain in PRODUCING else None
            if terrain in PRODUCING - {UNDEALT} and old.terrain not in PRODUCING:
                number = min(_FAIR_NUMBERS, key=uses.__getitem__)
                uses[number] += 1
            if (new := Cell(terrain, number)) != old:
                self._put(hex_, new)
        self._write()

    def number(self, hexes: Sequence[Hex], number: int | None) -> None:
        if number is not None and number not in NUMBERS:
            raise Invalid("bad_edit", Message("A hex has a number from 2 to 6 or from 8 to 12."))
        cells = self._cells_with(hexes)
        producing = [hex_ for hex_ in hexes if cells[hex_].terrain in PRODUCING]
        if not producing:
            raise Invalid("bad_edit", Message("Only land that produces takes a number."))
        for hex_ in producing:
            if cells[hex_].number != number:
                self._put(hex_, cells[hex_]._replace(number=number))
        self._write()

    def resize(self, height: int, width: int) -> None:
        """At the bottom and the right, so that every place keeps its name. What is added is sea."""
        _expect_fit(height, width)
        if height < 1 or width < 1:
            raise Invalid("bad_edit", Message("A map needs at least one row and one column."))
        for at in self._rows[height:]:
            self._lines[at] = ""
        del self._rows[height:]
        while len(self._rows) < height:
            self._add_row(width)
        for row, at in enumerate(self._rows):
            if beyond := list(_WORD.finditer(self._lines[at]))[width:]:
                line = self._lines[at]
                self._lines[at] = line[: beyond[0].start()].rstrip() + line[beyond[-1].end() :]
            for column in range(self.width, width):
                self._put(hex_name(row, column), Cell(SEA))
        self._write()

    def redraw(self, old: Board, new: Board) -> None:
        """Paint the hexes that differ, and grow to hold them."""
        rows, columns = zip(*map(row_and_column, new.terrain), strict=True)
        self.resize(max(self.height, max(rows) + 1), max(self.width, max(columns) + 1))
        for hex_, terrain in new.terrain.items():
            if terrain != old.terrain.get(hex_):
                self._put(hex_, Cell(terrain, new.numbers.get(hex_)))
        self._write()

    def _add_row(self, width: int) -> None:
        row, last = len(self._rows), self._rows[-1] if self._rows else 0
        model = self._lines[self._rows[-2]] if row > 1 else " " * (CELL_WIDTH // 2 * row)
        indent = model[: len(model) - len(model.lstrip())]
        self._lines[last : last + 1] = [
            "".join(self._lines[last : last + 1]).rstrip("\r\n") + self._line_end,
            indent + (SEA.ljust(CELL_WIDTH) * width).rstrip() + self._line_end,
        ]
        self._rows.append(last + 1)

    def _cells_with(self, hexes: Sequence[Hex]) -> dict[Hex, Cell]:
        cells = self.cells()
        for hex_ in hexes:
            if hex_ not in cells:
                raise Invalid("bad_edit", Message("{place} is not on this map.", place=hex_[:10]))
        return cells

    def _put(self, hex_: Hex, cell: Cell) -> None:
        row, column = row_and_column(hex_)
        at = self._rows[row]
        line = self._lines[at]
        while len(words := list(_WORD.finditer(line))) <= column:
            last = words[-1]
            line = line[: last.start()] + f"{last[1]} ".ljust(CELL_WIDTH) + NO_HEX + line[last.end() :]
        word = words[column]
        is_in_columns = word is not words[-1] and set(word[2]) == {" "} and "  " in line.strip()
        new = f"{cell} ".ljust(len(word[0])) if is_in_columns else f"{cell}{word[2]}"
        self._lines[at] = line[: word.start()] + new + line[word.end() :]

    def _write(self) -> None:
        if self._lines == self._unchanged:
            return
        text = "".join(self._lines)
        drawn = (
            tomlkit.value(self._quotes + text + self._quotes)
            if self._is_plain
            else tomlkit.string(text, multiline=True)
        )
        self._document[spelling_of("map", self._document)] = drawn


def _expect_fit(height: int, width: int) -> None:
    if height > MAX_ROWS or width > MAX_COLUMNS:
        raise Invalid(
            "bad_edit",
            Message("A map has at most {rows} rows and {columns} columns.", rows=MAX_ROWS, columns=MAX_COLUMNS),
        )
