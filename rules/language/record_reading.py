"""Reading a game record from JSON."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.board.board import PRODUCING, UNDEALT, Board
from rules.engine.legal import legal_actions
from rules.engine.position import position
from rules.engine.views import open_view
from rules.frame.options import HARBOUR_TRADES, Problem, Spot, Unreadable
from rules.language.records import RECORD_FORMAT, NewChance, Record, RecordError
from rules.language.replay import replay, verify
from rules.scenarios.maps import board_of
from rules.scenarios.reader import read_scenario, stored_scenario
from rules.scenarios.text import ScenarioError, decode_text, without_fence
from rules.state.chance import CHANCE_METHOD
from rules.state.revisions import NEWEST_REVISION
from rules.state.scenario import Scenario
from rules.state.seats import SEATS

_JSON_KINDS: dict[type, str] = {str: "text", list: "a list", dict: "an object", int: "a number", bool: "true or false"}


def read_record(source: str | bytes | Mapping[str, Any]) -> Record:
    """Read a record from its text or its parsed JSON. Raises `RecordError`."""
    data = source if isinstance(source, Mapping) else _parse(source)
    _version(data, "format", RECORD_FORMAT)
    _version(data, "chance", CHANCE_METHOD)
    source_text, options = _part(data, "scenario", str), _part(data, "options", dict, {})
    try:
        return _record(data, read_scenario(source_text, options))
    except ScenarioError as error:
        if record := _played_record(data, source_text, options):
            return record
        raise RecordError(f"The record's `scenario` cannot be read. Lines are counted within it:\n{error}") from None


def _played_record(data: Mapping[str, Any], source: str, options: Mapping[str, Any]) -> Record | None:
    """The record of a game whose scenario fails today's checks, if the game was really played on it.

    Anyone can write a record, and the rules may fail in any way on an unsound scenario. So the whole game is tried
    here, where a failure can still be reported as the scenario's problems.
    """
    try:
        record = _record(data, stored_scenario(source, options))
        if not (record.board and record.moves) or verify(record):
            return None
        for state in (record.start(), *(step.state for step in replay(record))):
            position(open_view(state))
            for seat in state.seats:
                legal_actions(state, seat)
    except Exception:
        return None
    return record


def _version(data: Mapping[str, Any], key: str, newest: int) -> int:
    version = str(data.get(key, 1)).strip().removesuffix(".0")
    if not re.fullmatch("[1-9][0-9]{0,5}", version):
        raise RecordError(f"`{key}` must be a version number, such as {newest}.")
    if int(version) > newest:
        raise RecordError(f"`{key}` is {version}, but this Seapost knows only up to {newest}. Upgrade it.")
    return int(version)


def _record(data: Mapping[str, Any], scenario: Scenario) -> Record:
    seats = [seat.strip().lower() for seat in _texts(data, "seats", list)]
    if tuple(seats) != SEATS[: len(seats)]:
        raise RecordError(f"`seats` must be the first of {', '.join(SEATS)}, in that order.")
    moves = _texts(data, "moves", list)
    record = Record(
        scenario,
        len(seats),
        moves=moves,
        secret=_secret(data) or None,
        contributions=_texts(data, "contributions", dict, {}),
        commitment=_part(data, "commitment", str, "") or None,
        board=_board(_part(data, "board", dict), scenario) if data.get("board") is not None else None,
        names=_texts(data, "names", dict, {}),
        rewinds=[_rewind(rewind, len(moves)) for rewind in _part(data, "rewinds", list, [])],
        was_stopped=_part(data, "stopped", bool, False),
    )
    if data.get("revision") is None:
        return record
    return replace(record, revision=_version(data, "revision", NEWEST_REVISION))


def _secret(data: Mapping[str, Any]) -> bytes:
    try:
        return bytes.fromhex(_part(data, "secret", str, ""))
    except ValueError:
        raise RecordError("`secret` must be text of hexadecimal digits, two for each byte.") from None


def _rewind(data: Any, moves: int) -> NewChance:
    if not (isinstance(data, dict) and _secret(data)):
        raise RecordError("Every entry of `rewinds` is an object with `after`, `offers_made`, `secret`, `commitment`.")
    after, offers_made = _part(data, "after", int), _part(data, "offers_made", int, 0)
    if not 0 <= after <= moves:
        raise RecordError(f"A rewind's `after` counts the moves before it, so it is from 0 to {moves}.")
    return NewChance(after, offers_made, _secret(data), _part(data, "commitment", str))


def _parse(source: str | bytes) -> Mapping[str, Any]:
    text = decode_text(source) if isinstance(source, bytes) else source
    # A non-breaking space between values is a space; inside a text it may be part of a contribution.
    plain = re.sub(r'("(?:[^"\\]++|\\.)*+"?)|\u00a0', lambda match: match[1] or " ", text.strip("\ufeff\x1a"))
    plain = without_fence(plain)
    try:
        data = json.loads(plain, strict=False)
    except (ValueError, RecursionError) as error:
        raise RecordError(f"This is not valid JSON: {error}.") from None
    if not isinstance(data, dict):
        raise RecordError("A record is a JSON object with `format`, `scenario`, `seats` and `moves`.")
    return {key.strip().lower(): value for key, value in data.items()}


def _part(data: Mapping[str, Any], key: str, kind: type, default: Any = None) -> Any:
    value = default if data.get(key) is None else data[key]
    if not isinstance(value, kind):
        raise RecordError(f"The record needs `{key}`, as {_JSON_KINDS[kind]}.")
    return value


def _texts(data: Mapping[str, Any], key: str, kind: type, default: Any = None) -> Any:
    values = _part(data, key, kind, default)
    if not all(isinstance(value, str) for value in (values.values() if kind is dict else values)):
        raise RecordError(f"Every entry of `{key}` must be text.")
    return values


def _board(data: Mapping[str, Any], scenario: Scenario) -> Board:
    problems: list[Problem] = []
    try:
        board = board_of(_texts(data, "hexes", dict), Spot(("board",), None, problems))
    except Unreadable:
        raise RecordError("\n".join(map(str, problems))) from None
    harbours, spare = _texts(data, "harbours", dict, {}), _texts(data, "spare_harbours", list, [])
    drawn = scenario.drawn
    fits = (
        board.terrain.keys() == drawn.terrain.keys()
        and UNDEALT not in board.terrain.values()
        and all(kind in PRODUCING or board.terrain[hex_] == kind for hex_, kind in drawn.terrain.items())
        and harbours.keys() <= drawn.grid.edges
        and {*harbours.values(), *spare} <= set(HARBOUR_TRADES)
        and len(spare) == len(scenario.pool.harbours) - len(scenario.undealt_harbours)
    )
    if not fits:
        raise RecordError("The record's `board` is not a deal of its scenario's map.")
    return replace(board, harbours=harbours, spare_harbours=tuple(spare), borders=drawn.borders)
