"""From a Pioneers file to a scenario file."""

from collections import Counter
from typing import Any, NamedTuple

from rules.board.board import DESERT, SEA, UNDEALT
from rules.board.places import Hex
from rules.scenarios.pioneers.differences import refusals, rule_warnings
from rules.scenarios.pioneers.game_map import GameMap, map_faults
from rules.scenarios.pioneers.reading import CARDS, PIECES, GameFile, read_game_file
from rules.scenarios.reader import examine
from rules.scenarios.text import ScenarioError, decode_text
from rules.scenarios.writing import drawing_of, scenario_file


class Imported(NamedTuple):
    source: str
    warnings: list[str]  # what could not be carried over


def import_pioneers(data: str | bytes) -> Imported:
    """Raises `ScenarioError` with every reason why the map cannot be played here."""
    game = read_game_file(decode_text(data) if isinstance(data, bytes) else data)
    if problems := [*refusals(game), *map_faults(game)]:
        raise ScenarioError(problems)
    game_map = GameMap(game)
    source = scenario_file(_board_keys(game, game_map), _tables(game, game_map))
    _, unsound = examine(source, None)
    if unsound:  # their lines are those of a file that the reader has never seen
        raise ScenarioError(problem._replace(line=None) for problem in unsound)
    return Imported(source, [*rule_warnings(game, game_map), *game_map.warnings])


def _is_shuffled(game: GameFile) -> bool:
    return "random-terrain" in game.flags


def _dealt_hexes(game: GameFile, game_map: GameMap) -> list[Hex]:
    return [
        hex_ for hex_, cell in game_map.cells.items() if _is_shuffled(game) and cell.terrain != SEA and not cell.pinned
    ]


def _board_keys(game: GameFile, game_map: GameMap) -> dict[str, Any]:
    dealt = _dealt_hexes(game, game_map)
    numbers = {} if _is_shuffled(game) else game_map.board.numbers
    words = {hex_: f"{cell.terrain}{numbers.get(hex_, '')}" for hex_, cell in game_map.cells.items()}
    words |= dict.fromkeys(dealt, UNDEALT)
    deserts = [hex_ for hex_ in game_map.sequence if words[hex_] == DESERT]
    return {
        "name": game.title,
        "about": "\n".join(game.description).strip() or None,
        "players": [2, game.counts["num-players"]],
        "points": game.counts["victory-points"],
        "map": drawing_of({position: words[hex_] for position, hex_ in game_map.at.items()}),
        "robber": deserts[0] if deserts else None,
        "harbours": [
            {"at": harbour.at}
            if _is_shuffled(game) and not harbour.pinned
            else {"at": harbour.at, "trade": harbour.trade}
            for harbour in game_map.harbours
        ],
        "setup_on": game_map.setup_on,
        "bank": game.counts["resource-count"],
    }


def _tables(game: GameFile, game_map: GameMap) -> dict[str, dict[str, Any]]:
    deck = Counter[str]()
    for key, card in CARDS.items():
        deck[card] += game.counts[key]
    tables: dict[str, dict[str, Any]] = {}
    if _is_shuffled(game):
        tables["pool"] = {
            "terrain": Counter(sorted(game_map.cells[hex_].terrain for hex_ in _dealt_hexes(game, game_map))),
            "numbers": sorted(game_map.board.numbers.values()),
            "harbours": Counter(sorted(harbour.trade for harbour in game_map.harbours if not harbour.pinned)),
        }
    tables |= {"pieces": {piece: game.counts[key] for key, piece in PIECES.items()}, "deck": dict(deck)}
    if "use-pirate" in game.flags:
        starts = [hex_ for hex_, cell in game_map.cells.items() if cell.has_pirate]
        tables["twists.pirate"] = {"at": starts[-1] if starts else None}
    if (bonuses := game.lists.get("island-discovery-bonus")) and bonuses[-1] > 0:
        tables["twists.island_bonus"] = {"points": bonuses[-1]}
    if game_map.closed_corners:
        tables["twists.no_setup"] = {"corners": game_map.closed_corners}
    if "use-dice-deck" in game.flags:
        tables["twists.dice_deck"] = {}
    return tables
