"""How well and how fast the bots play, and whether the chances to win come true. Exits 1 if a mark is missed."""

import argparse
import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from itertools import cycle, islice, pairwise
from pathlib import Path

import rules
from benchmarks._matches import Match, Result, play_match, share_by_games, wilson_interval
from rules.engine.legal import awaited_seats

NEW_SHORES = rules.shipped_scenarios()["new-shores"]
LARGEST_MAP = Path(__file__).parents[1] / "tests" / "largest-map.toml"
SEATS = 4
MOST_GAMES = 100_000  # a game's seed is its number, and those of training begin at a million
MOST_MEAN_SECONDS, MOST_SECONDS = 0.1, 2.0
MOST_TURNS = 110
BANDS = (0.0, 0.2, 0.4, 0.6, 0.8, 1.01)


def on_new_shores(pool: Executor, bot: str, rivals: str | Path, games: int, is_forecast: bool = False) -> list[Result]:
    matches = [Match(bot, rivals, NEW_SHORES, SEATS, game % SEATS, game, is_forecast) for game in range(games)]
    return list(pool.map(play_match, matches))


def other_matches(games: int) -> Iterator[Match]:
    """Each other scenario in turn, with every seat taken. The bot's place moves on in each round."""
    texts = [text for text in rules.shipped_scenarios().values() if text != NEW_SHORES]
    for game, text in enumerate(islice(cycle(texts), games)):
        seats = rules.read_scenario(text).players[1]
        place = sum(divmod(game, len(texts))) % seats
        yield Match("master", "strong", text, seats, place, game, is_forecast=True)


def report_wins(title: str, results: Sequence[Result], mark: float) -> bool:
    wins, games = sum(result.won for result in results), len(results)
    low, high = wilson_interval(wins, games)
    stopped = sum(not result.finished for result in results)
    print(f"{title}: {wins} of {games} won, {wins / games:.1%} ({low:.1%} to {high:.1%}; mark: {mark:.1%}).", end=" ")
    print(f"{stopped} stopped at the turn limit.")
    return wins >= mark * games


def report_seconds(results: Sequence[Result]) -> bool:
    seconds = [each for result in results for each in result.seconds]
    mean, most = statistics.mean(seconds), max(seconds)
    print(f"  A move takes {1000 * mean:.1f} ms on average, {1000 * most:.0f} ms at most.")
    return mean < MOST_MEAN_SECONDS and most <= MOST_SECONDS


def report_calibration(results: Sequence[Result]) -> bool:
    """The mark is that the share won lies in the band."""
    is_met = True
    for low, high in pairwise(BANDS):
        games = [[(chance, won) for chance, won in result.forecasts if low <= chance < high] for result in results]
        if chances := [chance for game in games for chance, _ in game]:
            share, reach = share_by_games([[won for _, won in game] for game in games])
            given = f"{low:.0%} to {min(high, 1):.0%}, on average {statistics.mean(chances):.1%}"
            print(f"  Of {len(chances):,} chances of {given}, {share:.1%} ± {reach:.1%} came true.")
            is_met &= low <= share < high
    return is_met


def master(pool: Executor, games: int) -> Iterator[bool]:
    results = on_new_shores(pool, "master", "strong", games, is_forecast=True)
    yield report_wins("master against three strong", results, 0.4)
    yield report_seconds(results)
    yield report_calibration(results)


def scenarios(pool: Executor, games: int) -> Iterator[bool]:
    results = list(pool.map(play_match, other_matches(max(1, games * 3 // 8))))
    even = statistics.mean(1 / result.seats for result in results)
    yield report_wins("master against strong in the other scenarios", results, even)
    yield report_seconds(results)
    yield report_calibration(results)


def largest(pool: Executor, games: int) -> Iterator[bool]:
    text = LARGEST_MAP.read_text("utf-8")
    matches = [Match("master", "strong", text, 6, game % 6, game) for game in range(max(1, games // 200))]
    print(f"master on the largest map with six seats, {len(matches)} games:")
    yield report_seconds(list(pool.map(play_match, matches)))


def levels(pool: Executor, games: int) -> Iterator[bool]:
    games = max(1, games // 4)
    yield report_wins("strong against three easy", on_new_shores(pool, "strong", "easy", games), 0.6)
    yield report_wins("easy against three random", on_new_shores(pool, "easy", "random", games), 0.8)


def strong(pool: Executor, games: int) -> Iterator[bool]:
    results = on_new_shores(pool, "strong", "strong", max(1, games // 20))
    turns = [result.turns for result in results]
    median = statistics.median(turns)
    print(f"Four strong, {len(turns)} games: a median of {median:g} turns, from {min(turns)} to {max(turns)}.")
    yield median <= MOST_TURNS
    yield report_seconds(results)
    seconds = [each for game in range(max(1, games // 200)) for each in seconds_to_suggest(game)]
    print(f"  `suggest` takes {1000 * statistics.mean(seconds):.0f} ms on average, {1000 * max(seconds):.0f} at most.")


def seconds_to_suggest(seed: int) -> Iterator[float]:
    bot = rules.BOTS["strong"]()
    state = rules.new_game(rules.read_scenario(NEW_SHORES), SEATS, str(seed).encode())
    while not state.winner:
        seat = awaited_seats(state)[0]
        view = rules.view_for(state, seat)
        started = time.process_time()
        bot.suggest(view)
        yield time.process_time() - started
        state, _ = rules.apply(state, seat, bot.choose(view))


PARTS = {part.__name__: part for part in (master, scenarios, largest, levels, strong)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="*", choices=PARTS, default=list(PARTS), help="the parts to run")
    parser.add_argument("--games", type=int, default=400, help="for `master`; the other parts play a share of them")
    parser.add_argument("--jobs", type=int, help="how many processes play; by default one for each core")
    parser.add_argument("--baseline", type=Path, metavar="CHECKOUT", help="also play `strong` against the one there")
    args = parser.parse_args()
    if not 1 <= args.games <= MOST_GAMES:
        parser.error(f"--games goes from 1 to {MOST_GAMES}")
    if args.baseline and not (args.baseline / "rules/bots/strong").is_dir():
        parser.error(f"{args.baseline} is not a checkout of Seapost")
    with ProcessPoolExecutor(args.jobs) as pool:
        marks = [is_met for name in args.only for is_met in PARTS[name](pool, args.games)]
        if args.baseline:
            results = on_new_shores(pool, "strong", args.baseline, max(1, args.games // 2))
            marks.append(report_wins("strong against three of the baseline's", results, 1 / SEATS))
    sys.exit(not all(marks))


if __name__ == "__main__":
    main()
