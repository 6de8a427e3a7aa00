"""From the text of a scenario file to a `Scenario`."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from rules.board.board import Board
from rules.board.bounded_cache import MB, bounded_cache
from rules.frame.options import Problem, Spot, Unreadable, options_of, plain_word, read_keys, record, unknown
from rules.frame.twist import Twist
from rules.scenarios.game_options import read_game_options, twists_with
from rules.scenarios.keys import FileKeys
from rules.scenarios.locating import with_lines
from rules.scenarios.maps import read_map
from rules.scenarios.soundness import faults
from rules.scenarios.text import ScenarioError, decode_text, parse_toml
from rules.state.scenario import Pool, Prepared, Scenario, bytes_held_by
from rules.state.seats import Pieces
from rules.twists import all_twists

# With these in place of what cannot be read, the rest of a file can still be checked in the same run.
_STAND_INS: dict[str, Any] = {
    "name": "",
    "about": "",
    "players": (2, 2),
    "points": 1,
    "setup_rounds": 2,
    "robber": None,
    "setup_on": (),
}


def read_scenario(source: str | bytes, options: Mapping[str, Any] | None = None) -> Scenario:
    """Read a scenario, with a game's options applied. Raises `ScenarioError`, which names every problem."""
    scenario, problems = examine(source, options)
    if problems or scenario is None:
        raise ScenarioError(problems)
    return scenario


def stored_scenario(source: str, options: Mapping[str, Any] | None = None) -> Scenario:
    """Open the scenario of an existing game. It is not checked again, since the checks may have grown stricter.

    Raises `ScenarioError` only if the text or the options cannot be read.
    """
    scenario, problems = _read(source, _as_json(options))
    if problems or scenario is None:
        raise ScenarioError(with_lines(problems, source))
    return scenario


def examine(source: str | bytes, options: Mapping[str, Any] | None) -> tuple[Scenario | None, Sequence[Problem]]:
    """The scenario, if enough of it can be read, and the problems that keep it from being played."""
    text = decode_text(source) if isinstance(source, bytes) else source
    try:
        return _examine(text, _as_json(options))
    except ScenarioError as error:
        return None, error.problems


def _as_json(options: Mapping[str, Any] | None) -> str:
    return json.dumps(options or {}, sort_keys=True, default=str)


def _bytes_of(read: tuple[Scenario | None, Sequence[Problem]], source: str, options_json: str) -> int:
    scenario, problems = read
    return (bytes_held_by(scenario) if scenario else 4 * len(source)) + len(options_json) + 1000 * (1 + len(problems))


@bounded_cache(48 * MB, _bytes_of)
def _examine(source: str, options_json: str) -> tuple[Scenario | None, Sequence[Problem]]:
    scenario, problems = _read(source, options_json)
    return scenario, with_lines([*problems, *(faults(scenario) if scenario else ())], source)


@bounded_cache(48 * MB, _bytes_of)
def _read(source: str, options_json: str) -> tuple[Scenario | None, Sequence[Problem]]:
    table = parse_toml(source)
    problems: list[Problem] = []
    options = read_game_options(json.loads(options_json), Spot(("options",), None, problems))
    drawn = _drawn_board(table, Spot(("map",), None, problems))
    spot = Spot((), drawn.grid if drawn else None, problems)
    values = _STAND_INS | read_keys(FileKeys, table, spot)
    twists = _twists(twists_with(options, values.get("twists", {})), spot.at("twists"))
    scenario = None
    if drawn and twists is not None and len(values) == len(options_of(FileKeys)):
        scenario = _assemble(source, options, FileKeys(**values), drawn, twists, spot)
    return scenario, tuple(problems)


def _drawn_board(table: Mapping[str, Any], spot: Spot) -> Board | None:
    for key, drawing in table.items():
        if plain_word(key) == "map":
            with suppress(Unreadable):
                return read_map(drawing, spot)
    return None


def _twists(tables: Mapping[str, Any], spot: Spot) -> tuple[Twist[Any], ...] | None:
    known = all_twists()
    for name in tables:
        if name not in known:
            spot.at(name).note(unknown("twist", name, known))
    wanted = [name for name in known if tables.get(name, False) is not False]
    twists = []
    for name in wanted:
        with suppress(Unreadable):
            twists.append(record(known[name])({} if tables[name] is True else tables[name], spot.at(name)))
    return tuple(twists) if len(twists) == len(wanted) else None


def _assemble(
    source: str, options: Mapping[str, Any], keys: FileKeys, drawn: Board, twists: tuple[Twist[Any], ...], spot: Spot
) -> Scenario:
    edges = [harbour.at for harbour in keys.harbours]
    for edge in dict.fromkeys(edges):
        if edges.count(edge) > 1:
            spot.at("harbours").note(f"Two harbours lie on the edge {edge}. Remove or move one.")
    scenario = Scenario(
        source=source,
        options=options,
        name=" ".join(keys.name.split()),
        about=keys.about,
        players=keys.players,
        points=options.get("points", keys.points),
        drawn=replace(drawn, harbours={harbour.at: harbour.trade for harbour in keys.harbours if harbour.trade}),
        undealt_harbours=tuple(harbour.at for harbour in keys.harbours if not harbour.trade),
        pool=Pool(**asdict(keys.pool)),
        robber=keys.robber,
        setup_rounds=keys.setup_rounds,
        setup_on=keys.setup_on,
        pieces=Pieces(**keys.pieces),
        bank=keys.bank,
        deck=keys.deck,
        prepared={seat: Prepared(**vars(prepared)) for seat, prepared in keys.seats.items()},
        twists=twists,
        turn_limit=options.get("turn_limit"),
    )
    for twist in twists:
        scenario = twist.adjust(scenario)
    return scenario
