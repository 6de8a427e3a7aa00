"""Actions a second in random play on `classic`, with the legal moves listed at every step, beside catanatron.

The two take turns game by game and are timed by CPU time, so a busy machine slows neither more than the other.
"""

import argparse
import random
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec

import rules
from rules.engine.legal import awaited_seats

PLAYERS = 4
MOST_TURNS = 1000  # catanatron's own limit; random play can take much longer to win


def play_seapost(seed: int) -> int:
    """Play one game, and count its actions."""
    choose = random.Random(seed).choice
    scenario = rules.read_scenario(rules.shipped_scenarios()["classic"])
    state = rules.new_game(scenario, PLAYERS, str(seed).encode())
    actions = 0
    while not state.winner and state.turn < MOST_TURNS:
        seat = awaited_seats(state)[0]
        state, _ = rules.apply(state, seat, choose(rules.legal_actions(state, seat)))
        actions += 1
    return actions


def play_catanatron(seed: int) -> int:
    from catanatron import Color, Game, RandomPlayer  # type: ignore[import-untyped]

    game = Game([RandomPlayer(colour) for colour in list(Color)[:PLAYERS]], seed=seed)
    game.play()
    return len(game.state.actions)


@dataclass
class Contestant:
    name: str
    play: Callable[[int], int]
    actions: int = 0
    seconds: float = 0

    def time_a_game(self, seed: int) -> None:
        start = time.process_time()
        self.actions += self.play(seed)
        self.seconds += time.process_time() - start

    @property
    def speed(self) -> float:
        return self.actions / self.seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40, help="games for each side (default: 40)")
    games = max(1, parser.parse_args().games)
    if find_spec("catanatron") is None:
        sys.exit("The baseline is missing. Install it with: pip install -e '.[bench]'")

    ours, baseline = Contestant("seapost", play_seapost), Contestant("catanatron", play_catanatron)
    for side in (ours, baseline):
        side.play(games + 1)  # imports and caches are not part of the measure
    for seed in range(1, games + 1):
        ours.time_a_game(seed)
        baseline.time_a_game(seed)

    for side in (ours, baseline):
        print(f"{side.name:<11}{side.speed:>8,.0f} actions a second ({side.actions:,} in {side.seconds:.2f} s of CPU)")
    print(f"{'ratio':<11}{ours.speed / baseline.speed:>8.2f} (the mark is 1)")
    sys.exit(0 if ours.speed >= baseline.speed else 1)


if __name__ == "__main__":
    main()
