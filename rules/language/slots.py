"""Reading one argument of a command from its words."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any

from rules.board.board import Board
from rules.board.grid import PlaceError
from rules.board.places import PlaceKind
from rules.frame.forms import Slot
from rules.frame.places import no_such_place
from rules.frame.twist import twists_of
from rules.language.words import HEX_WORD, NUMBER_WORD, NUMBER_WORDS, words_of
from rules.state.cards import NO_CARDS, RESOURCES, Cards
from rules.state.message import CommandText, Listing, Message
from rules.state.refusal import Refusal
from rules.state.seats import SEATS, Seat
from rules.state.table import Table


@dataclass(frozen=True)
class Context:
    """What a command is read against. Before a game starts there is no board."""

    board: Board | None = None
    names: Mapping[Seat, str] = field(default_factory=dict)
    words: frozenset[str] | None = None  # what a `word` slot takes; None for any word
    today: date | None = None  # for a day that is written without its year

    @classmethod
    def of(cls, table: Table, names: Mapping[Seat, str] | None = None) -> "Context":
        """For mail, where `Claim denied` must stay prose: it knows which words this game's twists take."""
        words = frozenset(word for twist in twists_of(table.scenario) for word in twist.own_words())
        return cls(table.board, names or {}, words)

    @cached_property
    def spellings_of_seats(self) -> dict[tuple[str, ...], list[Seat]]:
        """Full names, then first names; a colour always means its seat."""
        spellings: dict[tuple[str, ...], list[Seat]] = {}
        for size in (1, None):
            found: dict[tuple[str, ...], list[Seat]] = {}
            for seat, name in self.names.items():
                if words := tuple(words_of(name)[:size]):
                    found.setdefault(words, []).append(seat)
            spellings |= found
        return spellings | {(seat,): [seat] for seat in SEATS}


# Yields each way to read a value from `at` on, longest first, with where it ends. It may refuse a value that has
# the right shape but is wrong.
SlotReader = Callable[[Sequence[str], int, Context], Iterator[tuple[Any, int]]]


def find_place(name: str, kind: PlaceKind, context: Context) -> str:
    if context.board is None:
        raise Refusal("no_board", Message("The game has not started, so there is no board yet."))
    try:
        return context.board.grid.place(name, kind)
    except PlaceError:
        raise Refusal("no_such_place", no_such_place(name, kind)) from None


def _place(kind: PlaceKind) -> SlotReader:
    def read(words: Sequence[str], at: int, context: Context) -> Iterator[tuple[Any, int]]:
        name, end = words[at], at + 1
        if len(name) == 1 and name.isalpha() and _is_number(words, end):
            name, end = name + words[end], end + 1
        if HEX_WORD.fullmatch(name):
            name = f"{name[0].upper()}{int(name[1:])}"
            if _is_number(words, end):
                name, end = f"{name}.{int(words[end])}", end + 1
            yield find_place(name, kind, context), end
        elif kind == "corner" and context.board:
            yield from _corner_by_numbers(words, at, context.board)

    return read


def _is_number(words: Sequence[str], at: int) -> bool:
    return at < len(words) and NUMBER_WORD.fullmatch(words[at]) is not None


def _corner_by_numbers(words: Sequence[str], at: int, board: Board) -> Iterator[tuple[Any, int]]:
    end = at
    while end < at + 3 and _is_number(words, end):
        end += 1
    if end == at:
        return
    wanted = sorted(map(int, words[at:end]))
    corners = [
        corner
        for corner in board.grid.in_order(board.land_corners)
        if sorted(board.numbers[hex_] for hex_ in board.grid.hexes_at[corner] if hex_ in board.numbers) == wanted
    ]
    numbers = "-".join(words[at:end])
    if not corners:
        message = Message("No corner has exactly the numbers {numbers}. Name it like D4.12.", numbers=numbers)
        raise Refusal("no_such_place", message)
    if len(corners) > 1:
        places = Listing(corners, "or")
        message = Message("Several corners have the numbers {numbers}. Name {places}.", numbers=numbers, places=places)
        raise Refusal("ambiguous_place", message)
    yield corners[0], end


def _seat(words: Sequence[str], at: int, context: Context) -> Iterator[tuple[Any, int]]:
    for spelling, seats in sorted(context.spellings_of_seats.items(), key=lambda entry: -len(entry[0])):
        if tuple(words[at : at + len(spelling)]) == spelling:
            if len(seats) > 1:
                colours = Listing(map(CommandText, seats), "or")
                raise Refusal(
                    "ambiguous_seat", Message("Several players have that name. Write {colours}.", colours=colours)
                )
            yield seats[0], at + len(spelling)


def _amount(word: str) -> int | None:
    return int(word) if NUMBER_WORD.fullmatch(word) else NUMBER_WORDS.get(word)


def _cards(words: Sequence[str], at: int, context: Context) -> Iterator[tuple[Any, int]]:
    cards, end = NO_CARDS, None
    amount = None
    for position in range(at, len(words)):
        word = words[position]
        if word in RESOURCES:
            cards, amount, end = cards.plus(Cards.of(word, 1 if amount is None else amount)), None, position + 1
        elif word == "card" and end == position:
            end += 1
        elif amount is None and _amount(word) is not None:
            amount = _amount(word)
        elif word not in ("and", "a", "an", "x", "my", "plus") and not (word == "of" and amount):
            break
    if end is not None:
        yield cards, end


def _number(words: Sequence[str], at: int, context: Context) -> Iterator[tuple[Any, int]]:
    if (amount := _amount(words[at])) is not None:
        yield amount, at + 1


def _word(words: Sequence[str], at: int, context: Context) -> Iterator[tuple[Any, int]]:
    word = words[at]
    if word.isalpha() and (context.words is None or word in context.words):
        yield word, at + 1


def _choice(choices: Sequence[str]) -> SlotReader:
    def read(words: Sequence[str], at: int, context: Context) -> Iterator[tuple[Any, int]]:
        if words[at] in choices:
            yield words[at], at + 1

    return read


SLOT_READERS: Mapping[str, SlotReader] = {
    "hex": _place("hex"),
    "corner": _place("corner"),
    "edge": _place("edge"),
    "seat": _seat,
    "cards": _cards,
    "resource": _choice(RESOURCES),
    "number": _number,
    "word": _word,
}


def reader_of(slot: Slot, readers: Mapping[str, SlotReader]) -> SlotReader:
    return _choice(slot.choices) if slot.choices else readers[slot.kind]
