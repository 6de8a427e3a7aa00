"""Where a Pioneers game is played otherwise than Seapost will play it."""

from collections.abc import Iterator

from rules.frame.options import Problem
from rules.scenarios.pioneers.game_map import GameMap
from rules.scenarios.pioneers.reading import GameFile
from rules.state.refusal import counted
from rules.state.seats import SEATS
from rules.twists.dice_deck import LEFT_AT_THE_SHUFFLE

SETUP_SETTLEMENTS = 2


def refusals(game: GameFile) -> Iterator[Problem]:
    seats, settlements = game.counts["num-players"], game.counts["num-settlements"]
    if not 2 <= seats <= len(SEATS):
        message = f"The map has {counted(seats, 'seat')}, and Seapost seats at least 2 and at most {len(SEATS)}."
        yield Problem((), f"{message} Set `num-players`.", game.lines.get("num-players"))
    if settlements < SETUP_SETTLEMENTS:
        message = f"Each seat has {counted(settlements, 'settlement')}, and set-up takes {SETUP_SETTLEMENTS}."
        yield Problem((), f"{message} Set `num-settlements`.", game.lines.get("num-settlements"))
    if not game.counts["victory-points"]:
        yield Problem((), "There are no points to win. Set `victory-points`.", game.lines.get("victory-points"))


def rule_warnings(game: GameFile, game_map: GameMap) -> Iterator[str]:
    counts, flags = game.counts, game.flags
    if counts["num-bridges"]:
        yield "Bridges are left out; cross water with ships. The distance rule holds across water too."
    if counts["num-city-walls"]:
        yield "City walls are left out; the hand limit stays 7."
    if "strict-trade" in flags:
        yield "Strict trade is left out: trading and building may be mixed in a turn."
    if "domestic-trade" not in flags:
        yield "The map forbids trade between players, but here players may trade with each other."
    if counts["sevens-rule"]:
        yield "The sevens rule is left out: a 7 is never rolled again."
    if "check-victory-at-end-of-turn" in flags:
        yield "Victory is not checked at the end of the turn: a seat wins as soon as it has the points on its turn."
    decks = (counts["num-dice-decks"] or 1, counts["num-removed-dice-cards"])
    if "use-dice-deck" in flags and decks != (1, LEFT_AT_THE_SHUFFLE):
        yield f"The dice deck is one deck of 36 cards here, shuffled anew when {LEFT_AT_THE_SHUFFLE} are left."
    bonuses = game.lists.get("island-discovery-bonus", [])
    if bonuses and bonuses[-1] < 0:
        yield "The island bonus is left out: Seapost takes no points away for a new island."
    elif len(set(bonuses)) > 1:
        yield f"The island bonus does not change from island to island: each new one gives {bonuses[-1]}."
    if "random-terrain" in flags:
        yield "Numbers are shuffled along with the terrain, not laid in their sequence."
    if counts["num-ships"] and game_map.has_open_rim:
        yield "Ships may use the coasts on the rim of the map and at `-` cells, which Pioneers forbids."
    starts = [hex_ for hex_, cell in game_map.cells.items() if cell.has_pirate]
    if starts and "use-pirate" not in flags:
        yield f"The pirate's start on {starts[-1]} is left out, as the map has no `use-pirate`."
    elif len(starts) > 1:
        yield f"Several hexes are marked for the pirate; it starts on the last, {starts[-1]}."
