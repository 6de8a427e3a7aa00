"""Learn the weights of the evaluation from games between bots. The same seed and code give the same weights."""

import argparse
import json
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from rules.bots.master.network import WEIGHTS_FILE
from training.master.fitting import Examples, examples_of, fitted
from training.master.self_play import self_play

GAMES = 1000


def examples_from(seed: int) -> Examples | None:
    game = self_play(seed)
    return examples_of(game) if game.winner else None


def spelled(weights: Mapping[str, list[float]]) -> str:
    """JSON, with a line for each feature."""
    return "{\n" + ",\n".join(f"{json.dumps(name)}: {json.dumps(row)}" for name, row in weights.items()) + "\n}\n"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.master", description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="of the first game and of the fit")
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--jobs", type=int, help="how many processes play; by default one for each core")
    parser.add_argument("--to", type=Path, default=Path(str(WEIGHTS_FILE)), help="the file to write")
    args = parser.parse_args()
    if args.seed < 0 or args.games < 1:
        parser.error("the seed must be 0 or more, and the games 1 or more")
    with ProcessPoolExecutor(args.jobs) as pool:
        games = [game for game in pool.map(examples_from, range(args.seed, args.seed + args.games)) if game]
    print(f"{len(games):,} finished games, {sum(len(game.features) for game in games):,} positions", flush=True)
    args.to.write_text(spelled(fitted(games, args.seed)), "utf-8")


if __name__ == "__main__":
    main()
