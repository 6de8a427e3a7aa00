"""Readers for the values of a scenario file. They forgive spelling, and note every problem rather than the first."""

import dataclasses
import difflib
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, NoReturn, TypeVar

from rules.board.board import ANY_HARBOUR, LAND, NUMBERS, SEA, UNDEALT
from rules.board.grid import Grid, PlaceError
from rules.board.places import PlaceKind
from rules.frame.places import no_such_place
from rules.state.cards import RESOURCE_SYNONYMS, RESOURCES, Cards, spread
from rules.state.message import Listing, Message, verbatim

T = TypeVar("T")

MAX_COUNT = 1100  # a little more than the cells of the largest map

SYNONYMS = RESOURCE_SYNONYMS | {
    "forest": "wood",
    "hill": "brick",
    "hills": "brick",
    "pasture": "wool",
    "field": "grain",
    "fields": "grain",
    "mountain": "ore",
    "mountains": "ore",
    "water": SEA,
    "ocean": SEA,
    "3:1": ANY_HARBOUR,
    "generic": ANY_HARBOUR,
}


class Problem(NamedTuple):
    path: tuple[str, ...]  # the keys that lead to it
    message: str
    line: int | None = None

    def __str__(self) -> str:
        where = [f"line {self.line}"] if self.line else []
        where += [".".join(self.path)] if self.path else []
        return ": ".join([*where, self.message])


class Unreadable(Exception):
    """Reading of one value stops; its problem is already noted."""


@dataclass(frozen=True)
class Spot:
    """Where in the file a value stands."""

    path: tuple[str, ...]
    grid: Grid | None
    problems: list[Problem]

    def at(self, key: str) -> "Spot":
        return Spot((*self.path, key), self.grid, self.problems)

    def note(self, message: str) -> None:
        self.problems.append(Problem(self.path, message))

    def fail(self, message: str) -> NoReturn:
        self.note(message)
        raise Unreadable


Reader = Callable[[Any, Spot], Any]


def option(
    read: Reader, about: str | Message, default: Any = dataclasses.MISSING, key: str = "", label: Message | None = None
) -> Any:
    """Declare a dataclass field as a key of the file. With `key="*"` it takes all keys that no other field has.

    `about` is a `Message`, and there is a `label`, if the editor or the new-game form has a field for it.
    """
    metadata = {"read": read, "about": str(about), "description": verbatim(about), "key": key, "label": label}
    if default is dataclasses.MISSING:
        return dataclasses.field(metadata=metadata)
    return dataclasses.field(default_factory=lambda: default, metadata=metadata)


def plain_word(word: str) -> str:
    """A word or key without the differences that mean nothing: case, width, hyphens, American spelling."""
    word = unicodedata.normalize("NFKC", word).strip().lower()
    word = "theatre" if word == "theater" else word
    return re.sub(r"harbor(?=s|_|$)", "harbour", re.sub(r"[\s-]+", "_", word))


def known_word(word: str, known: Collection[str]) -> str | None:
    plain = plain_word(word)
    return next((guess for guess in (plain, SYNONYMS.get(plain)) if guess in known), None)


def did_you_mean(word: str, known: Collection[str]) -> Message:
    """The sentence that follows the report of an unknown word."""
    if not known:
        return Message("Nothing goes here.")
    if close := difflib.get_close_matches(plain_word(word[:60]), list(known), n=1):
        return Message("Did you mean `{word}`?", word=close[0])
    return Message("Use {words}.", words=Listing(known, "or", most=20))


def unknown(noun: str, word: object, known: Collection[str]) -> str:
    """English only: for diagnostics."""
    word = str(word)[:60]
    return f"Unknown {noun} `{word}`. {did_you_mean(word, known)}"


def shown(value: object) -> str:
    return f"`{str(value)[:60]}`"


def text(longest: int) -> Reader:
    def read(value: Any, spot: Spot) -> str:
        if not isinstance(value, str):
            spot.fail(f"Write text in quotes here, not {shown(value)}.")
        if len(value) > longest:
            spot.fail(f"The text is {len(value):,} characters long; at most {longest:,} fit.")
        if re.search("[\x00-\x08\x0e-\x1f]", value):
            spot.fail("The text holds a control character. Remove it.")
        return unicodedata.normalize("NFC", value.strip())

    return read


def whole(least: int, most: int) -> Reader:
    def read(value: Any, spot: Spot) -> int:
        if isinstance(value, str) and re.fullmatch(r"\s*\d{1,9}(\.0)?\s*", value):
            value = float(value)
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int or not least <= value <= most:
            spot.fail(f"Write a whole number from {least} to {most}, not {shown(value)}.")
        return value

    return read


def flag(value: Any, spot: Spot) -> bool:
    word = plain_word(str(value))
    if word not in ("true", "yes", "on", "false", "no", "off"):
        spot.fail(f"Write true or false, not {shown(value)}.")
    return word in ("true", "yes", "on")


def one_of(noun: str, known: Collection[str]) -> Reader:
    def read(value: Any, spot: Spot) -> str:
        return known_word(str(value), known) or spot.fail(unknown(noun, value, known))

    return read


def dice_number(value: Any, spot: Spot) -> int:
    number: int = whole(2, 12)(value, spot)
    if number not in NUMBERS:
        spot.fail("No hex can have a 7. Use 2 to 6 or 8 to 12.")
    return number


def place(kind: PlaceKind) -> Reader:
    def read(value: Any, spot: Spot) -> str:
        if spot.grid is None:
            raise Unreadable  # the map's own problem is reported
        name = re.sub(r"[-,\s]+", ".", unicodedata.normalize("NFKC", str(value)).strip().upper())
        try:
            return spot.grid.place(name[:60], kind)
        except PlaceError:
            spot.fail(str(no_such_place(name[:60], kind)))

    return read


def list_of(item: Reader) -> Reader:
    def read(value: Any, spot: Spot) -> tuple[Any, ...]:
        values = value if isinstance(value, list) else [value]
        if len(values) > MAX_COUNT:
            spot.fail(f"The list has {len(values):,} entries; at most {MAX_COUNT:,} fit.")
        return tuple(_read_all(dict(enumerate(values)), lambda _, each: item(each, spot)).values())

    return read


def table_of(noun: str, keys: Collection[str] | None, item: Reader) -> Reader:
    """A table whose values are all alike. With `keys=None` any word is a key."""

    def read(value: Any, spot: Spot) -> dict[str, Any]:
        entries = _entries(value, spot, noun, keys)
        return _read_all(entries, lambda key, each: item(each, spot.at(key)))

    return read


def pile(noun: str, kinds: Collection[str]) -> Reader:
    """A table of counts, such as `{ wood = 2, ore = 1 }`, as a sorted pile."""
    counts = table_of(noun, kinds, whole(0, MAX_COUNT))
    return lambda value, spot: spread(counts(value, spot))


def cards(value: Any, spot: Spot) -> Cards:
    return Cards.from_singles(pile("resource", RESOURCES)(value, spot))


def record(kind: type[T]) -> Callable[[Any, Spot], T]:
    """A table with the keys that a dataclass declares by `option`."""

    def read(value: Any, spot: Spot) -> T:
        read_values = read_keys(kind, value, spot)
        if len(read_values) < len(options_of(kind)):
            raise Unreadable
        return kind(**read_values)

    return read


def options_of(kind: Any) -> dict[str, dataclasses.Field[Any]]:
    """The fields of a dataclass by their keys in the file."""
    return {field.metadata["key"] or field.name: field for field in dataclasses.fields(kind)}


def read_keys(kind: Any, value: Any, spot: Spot) -> dict[str, Any]:
    """The value of each field of `kind` that could be read or has a default."""
    fields = options_of(kind)
    entries = _entries(value, spot, "key", None if "*" in fields else fields)
    if "*" in fields:
        entries["*"] = {key: entries.pop(key) for key in list(entries) if key not in fields}
    values = {}
    for key, field in fields.items():
        if key in entries:
            try:
                values[field.name] = field.metadata["read"](entries[key], spot if key == "*" else spot.at(key))
            except Unreadable:
                continue
        elif field.default_factory is not dataclasses.MISSING:
            values[field.name] = field.default_factory()
        else:
            spot.note(f"The key `{key}` is missing. {field.metadata['about']}")
    return values


def _entries(value: Any, spot: Spot, noun: str, known: Collection[str] | None) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        spot.fail(f"Write a table of keys and values here, not {shown(value)}.")
    entries: dict[str, Any] = {}
    for written, each in value.items():
        key = plain_word(written) if known is None else known_word(written, known)
        if key is None:
            spot.at(written).note(unknown(noun, written, known or ()))
        elif key in entries:
            spot.at(written).note(f"`{key}` is given twice, in different spellings. Keep one.")
        else:
            entries[key] = each
    return entries


def _read_all(entries: Mapping[T, Any], read: Callable[[T, Any], Any]) -> dict[T, Any]:
    values = {}
    for key, each in entries.items():
        try:
            values[key] = read(key, each)
        except Unreadable:
            continue
    if len(values) < len(entries):
        raise Unreadable
    return values


HARBOUR_TRADES = (*RESOURCES, ANY_HARBOUR)
DEALT_TERRAINS = tuple(sorted((LAND | {SEA}) - {UNDEALT}))


@dataclass(frozen=True, kw_only=True)
class HarbourKeys:
    at: str = option(place("edge"), 'Give its edge: `at = "B2.11"`.')
    trade: str | None = option(
        one_of("harbour", HARBOUR_TRADES), "Without it, it is dealt from the pool.", default=None
    )
