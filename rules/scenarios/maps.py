"""The `map` of a scenario file."""

import re
from collections.abc import Mapping

from rules.board.board import LAND, NUMBERS, PRODUCING, SEA, Board
from rules.board.places import MAX_COLUMNS, MAX_ROWS, Hex, hex_name
from rules.frame.options import Spot, Unreadable, known_word, plain_word, shown, unknown
from rules.twists import all_twists

_NO_HEX = ("-", "–", "—", "−")
_CELL = re.compile(r"(\D*?)[_:]?(\d{1,9})?")


def read_map(drawing: object, spot: Spot) -> Board:
    if not isinstance(drawing, str):
        spot.fail(f'Write the map as text between """ and """, not as {shown(drawing)}.')
    rows = [line.split() for line in drawing.splitlines() if line.strip()]
    widest = max(map(len, rows), default=0)
    if len(rows) > MAX_ROWS or widest > MAX_COLUMNS:
        spot.fail(f"The map has {len(rows)} rows and {widest} columns; at most {MAX_ROWS} by {MAX_COLUMNS} fit.")
    cells = {
        hex_name(row, column): cell
        for row, line in enumerate(rows)
        for column, cell in enumerate(line)
        if cell not in _NO_HEX
    }
    if not cells:
        spot.fail("The map holds no hex. Write a row of cells on each line, such as `sea wood8 ore5`.")
    return board_of(cells, spot)


def board_of(cells: Mapping[Hex, str], spot: Spot) -> Board:
    terrains = sorted({SEA, *LAND, *(terrain for twist in all_twists().values() for terrain in twist.terrains)})
    terrain, numbers = {}, {}
    problems_before = len(spot.problems)
    for hex_, cell in cells.items():
        match = _CELL.fullmatch(plain_word(cell[:40]))
        word, number = (match[1], match[2]) if match else (cell, None)
        kind = known_word(word, terrains)
        if not word:
            spot.at(hex_).note(f"The number {number} stands alone. Join it to its terrain, as in `wood{number}`.")
        elif kind is None:
            spot.at(hex_).note(unknown("terrain", word, terrains))
        elif number and kind not in PRODUCING:
            spot.at(hex_).note(f"{kind} takes no number. Write `{kind}`.")
        elif number and int(number) not in NUMBERS:
            spot.at(hex_).note(f"{number} is not a number for a hex. Use 2 to 6 or 8 to 12.")
        else:
            terrain[hex_] = kind
            if number:
                numbers[hex_] = int(number)
    if len(spot.problems) > problems_before:
        raise Unreadable
    return Board(terrain, numbers, harbours={})
