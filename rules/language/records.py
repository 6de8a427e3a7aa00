"""Game records: reading and writing the JSON."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rules.board.board import PRODUCING, UNDEALT, Board
from rules.engine.start import dealt_board, new_game
from rules.frame.options import HARBOUR_TRADES, Problem, Spot, Unreadable
from rules.scenarios.maps import board_of
from rules.scenarios.reader import read_scenario
from rules.scenarios.text import ScenarioError, decode_text, without_fence
from rules.state.chance import CHANCE_METHOD, commitment_to, seed_from
from rules.state.refusal import Refusal
from rules.state.scenario import Scenario
from rules.state.seats import SEATS, Seat
from rules.state.state import State

RECORD_FORMAT = 1

_JSON_KINDS: dict[type, str] = {str: "text", list: "a list", dict: "an object", int: "a number", bool: "true or false"}


class RecordError(ValueError):
    """A record that cannot be read."""


@dataclass(frozen=True)
class NewChance:
    """What a rewind leaves in a record: after so many moves, chance comes from another secret."""

    after: int
    offers_made: int  # counting those that were taken back, as no number is used twice
    secret: bytes
    commitment: str

    def applied_to(self, state: State, contributions: Iterable[str]) -> State:
        offers_made = max(self.offers_made, state.offers_made)
        return replace(state, seed=seed_from(self.secret, contributions), offers=(), offers_made=offers_made)

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"secret": self.secret.hex()}


@dataclass(frozen=True)
class Record:
    scenario: Scenario
    players: int
    moves: Sequence[str]
    secret: bytes | None = None
    contributions: Mapping[Seat, str] = field(default_factory=dict)
    commitment: str | None = None
    board: Board | None = None  # as dealt
    names: Mapping[Seat, str] = field(default_factory=dict)
    rewinds: Sequence[NewChance] = ()
    was_stopped: bool = False  # after its last move, and the most points won

    @property
    def seed(self) -> bytes | None:
        return None if self.secret is None else seed_from(self.secret, self.contributions.values())

    def start(self) -> State:
        try:
            return new_game(self.scenario, self.players, self.seed, self.board)
        except Refusal as refusal:
            if refusal.code == "chance_unknown":
                raise RecordError("The scenario is dealt by chance, so the record needs a `secret`.") from None
            raise RecordError(refusal.message) from None

    def to_json(self) -> dict[str, Any]:
        board = self.board or dealt_board(self.scenario, self.seed)
        data = {
            "format": RECORD_FORMAT,
            "scenario": self.scenario.source,
            "options": dict(self.scenario.options),
            "seats": list(SEATS[: self.players]),
            "names": dict(self.names),
            "chance": CHANCE_METHOD,
            "contributions": dict(self.contributions),
            "board": {
                "hexes": {hex_: f"{board.terrain[hex_]}{board.numbers.get(hex_, '')}" for hex_ in board.grid.hexes},
                "harbours": dict(board.harbours),
                "spare_harbours": list(board.spare_harbours),
            },
        }
        if self.secret is not None:
            data |= {"secret": self.secret.hex(), "commitment": self.commitment or commitment_to(self.secret)}
        if self.rewinds:
            data["rewinds"] = [rewind.to_json() for rewind in self.rewinds]
        if self.was_stopped:
            data["stopped"] = True
        return data | {"moves": list(self.moves)}


def read_record(source: str | bytes | Mapping[str, Any]) -> Record:
    """Read a record from its text or its parsed JSON. Raises `RecordError`."""
    data = source if isinstance(source, Mapping) else _parse(source)
    for key, newest in (("format", RECORD_FORMAT), ("chance", CHANCE_METHOD)):
        version = str(data.get(key, 1)).strip().removesuffix(".0")
        if not re.fullmatch("[1-9][0-9]{0,5}", version):
            raise RecordError(f"`{key}` must be a version number, such as {newest}.")
        if int(version) > newest:
            raise RecordError(f"`{key}` is {version}, but this Seapost knows only up to {newest}. Upgrade it.")
    seats = [seat.strip().lower() for seat in _texts(data, "seats", list)]
    if tuple(seats) != SEATS[: len(seats)]:
        raise RecordError(f"`seats` must be the first of {', '.join(SEATS)}, in that order.")
    try:
        scenario = read_scenario(_part(data, "scenario", str), _part(data, "options", dict, {}))
    except ScenarioError as error:
        raise RecordError(f"The record's scenario cannot be read:\n{error}") from None
    moves = _texts(data, "moves", list)
    return Record(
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
