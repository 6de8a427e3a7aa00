"""Putting harbours on coasts, and taking them off."""

from typing import Any

import tomlkit
from tomlkit.items import AoT

from rules.board.places import Edge, Point, kind_of, point_of
from rules.frame.options import HARBOUR_TRADES, did_you_mean, known_word
from rules.state.message import Message, sentences
from service.base.errors import Invalid
from service.scenarios.editing.document import TomlTable, point_written, spelling_of, value_at

DEALT = "dealt"  # its trade comes from the pool
TRADES = (*HARBOUR_TRADES, DEALT)


def harbours_in(document: TomlTable) -> dict[Point, str]:
    """By where they lie, as an edge has two names."""
    return {point: _trade_of(entry) for entry in _entries(document) if (point := _point_of(entry))}


def set_harbour(document: TomlTable, edge: Edge, trade: str | None) -> None:
    """With no trade, the harbour goes."""
    point = point_of(edge)
    if point is None or kind_of(edge) != "edge":
        raise Invalid("bad_edit", Message("A harbour lies on an edge, such as B2.11."))
    if trade is not None and trade not in TRADES:
        message = Message("Unknown harbour `{word}`.", word=trade[:60])
        raise Invalid("bad_edit", sentences(message, did_you_mean(trade, TRADES)))
    if harbours_in(document).get(point) == trade:
        return
    entries = _as_list(document)
    at = next((at for at, entry in enumerate(entries) if _point_of(entry) == point), None)
    if at is None:
        entries.append(_new_entry(edge, trade, entries))
    elif trade is None:
        del entries[at]
    elif trade == DEALT:
        del entries[at][spelling_of("trade", entries[at])]
    elif isinstance(entries, AoT) or value_at(entries[at], "trade"):
        entries[at][spelling_of("trade", entries[at])] = trade
    else:
        entries[at] = _new_entry(edge, trade, entries)


def _new_entry(edge: Edge, trade: str | None, entries: list[Any]) -> Any:
    keys = [f'at = "{edge}"', *([] if trade == DEALT else [f'trade = "{trade}"'])]
    if isinstance(entries, AoT):
        return tomlkit.parse("".join(f"{key}\n" for key in keys)).unwrap()
    return tomlkit.value("{ " + ", ".join(keys) + " }")


def _entries(document: TomlTable) -> list[Any]:
    entries = value_at(document, "harbours")
    return entries if isinstance(entries, list) else [entries] if entries else []


def _as_list(document: TomlTable) -> list[Any]:
    key = spelling_of("harbours", document)
    if not isinstance(document.get(key), list):
        document[key] = _entries(document)
    return _entries(document)


def _point_of(entry: Any) -> Point | None:
    return point_written(value_at(entry, "at"))


def _trade_of(entry: Any) -> str:
    return known_word(str(value_at(entry, "trade")), HARBOUR_TRADES) or DEALT
