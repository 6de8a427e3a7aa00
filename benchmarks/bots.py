"""How well and how fast `strong` plays `new-shores`, with `random` as the baseline. Exits 1 if a mark is missed."""

import argparse
import statistics
import sys
import time

import rules
from rules.bots.simulation import play_game
from rules.engine.legal import awaited_seats

PLAYERS = 4
LEAST_SHARE_OF_WINS = 0.95
MOST_TURNS = 110


def wins_against_random(scenario: rules.Scenario, games: int) -> int:
    wins = 0
    for game in range(games):
        place = game % PLAYERS
        bots = [rules.BOTS["strong" if seat == place else "random"](game) for seat in range(PLAYERS)]
        wins += play_game(scenario, bots, game).winner == rules.SEATS[place]
    return wins


def turns_among_equals(scenario: rules.Scenario, games: int) -> list[int]:
    return [play_game(scenario, [rules.BOTS["strong"](game)] * PLAYERS, game).turns for game in range(games)]


def seconds_to_think(scenario: rules.Scenario, games: int) -> dict[str, list[float]]:
    """CPU time at each position of some games, for the bot and, as the baseline, for making the view that it gets."""
    bot = rules.BOTS["strong"]()
    seconds: dict[str, list[float]] = {"view": [], "choose": [], "suggest": []}
    for game in range(games):
        state = rules.new_game(scenario, PLAYERS, str(game).encode())
        while not state.winner:
            seat = awaited_seats(state)[0]
            started = time.process_time()
            view = rules.view_for(state, seat)
            viewed = time.process_time()
            action = bot.choose(view)
            chosen = time.process_time()
            bot.suggest(view)
            seconds["suggest"].append(time.process_time() - chosen)
            seconds["choose"].append(chosen - viewed)
            seconds["view"].append(viewed - started)
            state, _ = rules.apply(state, seat, action)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="how many games for each of the two marks")
    games = max(1, parser.parse_args().games)
    scenario = rules.read_scenario(rules.shipped_scenarios()["new-shores"])

    wins = wins_against_random(scenario, games)
    print(f"One strong against three random: {wins} of {games} won (mark: {LEAST_SHARE_OF_WINS:.0%}).")
    turns = turns_among_equals(scenario, games)
    median = statistics.median(turns)
    print(f"Four strong: a median of {median:g} turns, from {min(turns)} to {max(turns)} (mark: {MOST_TURNS}).")
    seconds = seconds_to_think(scenario, max(1, games // 25))
    for name in ("choose", "suggest"):
        mean, most = statistics.mean(seconds[name]), max(seconds[name])
        ratio = mean / statistics.mean(seconds["view"])
        print(f"{name}: {1000 * mean:.1f} ms on average, {1000 * most:.0f} ms at most; {ratio:.0f} times `view_for`.")
    sys.exit(wins < LEAST_SHARE_OF_WINS * games or median > MOST_TURNS)


if __name__ == "__main__":
    main()
