"""Games of one bot against a table of another, and the statistics on them."""

import math
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import rules
from benchmarks._baseline import strong_of
from rules.bots.master import win_chances
from rules.bots.simulation import play_game
from rules.engine.moves import Move

Z = 1.96  # for 95% intervals
TURN_LIMIT = 600


class Match(NamedTuple):
    """A bot is a name, or the folder of another checkout for its `strong`."""

    bot: str
    rivals: str | Path
    scenario: str  # its text
    seats: int
    place: int
    seed: int
    is_forecast: bool = False


class Result(NamedTuple):
    seats: int
    won: bool
    finished: bool
    turns: int
    seconds: list[float]  # CPU time for each of the bot's moves
    forecasts: list[tuple[float, bool]]  # for each turn and seat: its chance to win, and whether it did


def play_match(match: Match) -> Result:
    seconds: list[float] = []
    chances: dict[int, dict[str, float]] = {}

    class Timed(rules.BOTS[match.bot]):
        def choose(self, view: rules.View) -> rules.Action:
            started = time.process_time()
            action = super().choose(view)
            seconds.append(time.process_time() - started)
            return action

    def forecast(move: Move) -> None:
        if move.state.turn and move.state.turn not in chances and not move.state.winner:
            chances[move.state.turn] = win_chances(move.state)

    rival = strong_of(match.rivals) if isinstance(match.rivals, Path) else rules.BOTS[match.rivals]
    bots = [(Timed if place == match.place else rival)(match.seed) for place in range(match.seats)]
    scenario = rules.read_scenario(match.scenario, {"turn_limit": TURN_LIMIT})
    played = play_game(scenario, bots, match.seed, forecast if match.is_forecast else None)
    forecasts = [(chance, seat == played.winner) for turn in chances.values() for seat, chance in turn.items()]
    won = played.winner == rules.SEATS[match.place]
    return Result(match.seats, won, played.finished, played.turns, seconds, forecasts if played.finished else [])


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    middle = wins + Z**2 / 2
    reach = Z * math.sqrt(wins * (games - wins) / games + Z**2 / 4)
    return (middle - reach) / (games + Z**2), (middle + reach) / (games + Z**2)


def share_by_games(games: Sequence[Sequence[bool]]) -> tuple[float, float]:
    """The share of true ones and the reach of its interval. A game is one sample, since its positions go together."""
    total = sum(map(len, games))
    share = sum(map(sum, games)) / total
    return share, Z * math.sqrt(sum((sum(game) - share * len(game)) ** 2 for game in games)) / total
