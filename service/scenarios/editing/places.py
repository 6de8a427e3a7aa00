"""The keys that name places, such as a twist's villages: where they lie on the map, and changing them by pointing."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rules.board.places import Place, Point, kind_of, point_of
from rules.frame.editing import EACH_SEAT, EACH_TABLE, PlaceKey
from rules.frame.options import plain_word
from rules.state.message import Message, colour, in_context
from rules.state.seats import SEATS
from rules.twists import all_twists
from service.base.errors import Invalid
from service.scenarios.editing.document import TomlTable, point_written, put, value_at
from service.scenarios.editing.switching import is_on

_BASIC_KEYS = (
    PlaceKey(("robber",), "hex", in_context("place on a map", "robber"), "one"),
    PlaceKey(("setup_on",), "hex", in_context("place on a map", "island open in set-up")),
)


class Pin(NamedTuple):
    place: str  # as written
    point: Point
    detail: str  # its number, or its rank in a chain


class Layer(NamedTuple):
    """One key, and the places that it names."""

    key: PlaceKey  # with its whole path
    group: Message | None  # its twist
    owner: str | None  # the seat or table, if the twist has the key once for each
    pins: list[Pin]

    @property
    def seat(self) -> str | None:
        return self.owner if self.owner in SEATS else None

    @property
    def label(self) -> Message:
        if self.owner is None:
            return self.key.label
        # Translators: a kind of place on a map, and whose it is, as in "lane (red)"
        return Message("{place} ({owner})", place=self.key.label, owner=colour(self.owner))


def layers_of(document: TomlTable) -> list[Layer]:
    return [Layer(key, group, owner, list(_pins(document, key))) for key, group, owner in _keys(document)]


def toggle_place(document: TomlTable, path: Sequence[str], place: Place) -> None:
    """Add the place to the key, or take it out if it is there."""
    key = next((key for key, _, _ in _keys(document) if key.path == tuple(path)), None)
    point = point_of(place)
    if key is None or point is None or kind_of(place) != key.kind:
        raise Invalid("bad_edit", Message("That cannot be put there."))
    entries = _entries(document, key)
    others = [entry for entry in entries if _point_of(entry) != point]
    if key.holds == "one":
        put(document, key.path, place if len(others) == len(entries) else None)
        return
    if len(others) == len(entries):
        others.insert(_rank_for(point, entries, key), place if key.entry is None else {"at": place, **key.entry})
    put(document, key.path, others)


def _keys(document: TomlTable) -> Iterator[tuple[PlaceKey, Message | None, str | None]]:
    yield from ((key, None, None) for key in _BASIC_KEYS)
    for name, kind in all_twists().items():
        for key in kind.place_keys if is_on(document, name) else ():
            first, *rest = key.path
            for owner in _owners(document, name, first):
                yield key._replace(path=("twists", name, owner or first, *rest)), kind.title, owner


def _owners(document: TomlTable, twist: str, first: str) -> Sequence[str | None]:
    if first == EACH_SEAT:
        players = value_at(document, "players")
        most = players[-1] if isinstance(players, list) and players else players
        return SEATS[:most] if isinstance(most, int) else SEATS
    if first == EACH_TABLE:
        tables = value_at(document, "twists", twist)
        items = tables.items() if isinstance(tables, Mapping) else ()
        return [plain_word(name) for name, table in items if isinstance(table, Mapping)]
    return [None]


def _entries(document: TomlTable, key: PlaceKey) -> list[Any]:
    written = value_at(document, *key.path)
    return list(written) if isinstance(written, list) else [written] if written else []


def _name_in(entry: Any) -> str:
    return str(value_at(entry, "at") if isinstance(entry, Mapping) else entry)


def _point_of(entry: Any) -> Point | None:
    return point_written(_name_in(entry))


def _pins(document: TomlTable, key: PlaceKey) -> Iterator[Pin]:
    for rank, entry in enumerate(_entries(document, key), 1):
        if point := _point_of(entry):
            detail = rank if key.holds in ("chain", "ring") else value_at(entry, "number")
            yield Pin(_name_in(entry), point, str(detail or "")[:3])


def _rank_for(new: Point, entries: list[Any], key: PlaceKey) -> int:
    """In a chain or ring, where it makes the shortest detour."""
    points = [point for point in map(_point_of, entries) if point]
    if key.holds == "set" or len(points) < max(2, len(entries)):
        return len(entries)

    def detour(rank: int) -> float:
        if key.holds == "chain" and rank in (0, len(points)):
            return _distance(new, points[-1 if rank else 0])
        before, after = points[rank - 1], points[rank % len(points)]
        return _distance(before, new) + _distance(new, after) - _distance(before, after)

    return min(range(len(points), -1, -1), key=detour)


def _distance(one: Point, other: Point) -> float:
    return math.hypot((one.x - other.x) * math.sqrt(3), one.y - other.y)
