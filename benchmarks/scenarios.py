"""Whether `strong` bots finish each shipped scenario and use its mechanic. Exits 1 unless every game is won."""

import argparse
import statistics
import sys
from collections.abc import Callable
from typing import NamedTuple

import rules
from rules.bots.simulation import play_game


class Mechanic(NamedTuple):
    name: str
    event_type: str
    counts: Callable[[rules.Event], bool] = lambda event: True


class GameOutcome(NamedTuple):
    won: bool
    turns: int
    mechanic_occurred: bool


MECHANICS = {
    "fog": Mechanic("fog lifted", "fog_lifted"),
    "cloth": Mechanic("cloth earned", "cloth_earned"),
    "fortresses": Mechanic("fortress taken", "fortress_attacked", lambda event: vars(event)["strength"] == 0),
    "number_bag": Mechanic("number moved", "hex_numbered", lambda event: vars(event)["origin"] is not None),
    "wonders": Mechanic("wonder built", "wonder_built"),
    "gifts": Mechanic("gift found", "gift_found"),
    "crossings": Mechanic("crossing made", "crossing_changed", lambda event: vars(event)["seat"] is not None),
    "island_bonus": Mechanic("island bonus", "island_claimed"),
}


def mechanic_of(scenario: rules.Scenario) -> Mechanic | None:
    """The first of `MECHANICS` whose twist is on; none for the base game."""
    on = {twist.name for twist in scenario.twists}
    return next((mechanic for twist, mechanic in MECHANICS.items() if twist in on), None)


def result_of(scenario: rules.Scenario, players: int, seed: int) -> GameOutcome:
    events: list[rules.Event] = []
    played = play_game(scenario, [rules.BOTS["strong"](seed)] * players, seed, lambda move: events.extend(move.events))
    mechanic = mechanic_of(scenario)
    occurred = mechanic is not None and any(
        event.type == mechanic.event_type and mechanic.counts(event) for event in events
    )
    return GameOutcome(played.finished, played.turns, occurred)


def summary(scenario: rules.Scenario, results: list[GameOutcome]) -> str:
    turns = [result.turns for result in results]
    parts = [
        f"{sum(result.won for result in results)} of {len(results)} won",
        f"median {statistics.median(turns):g} turns (at most {max(turns)})",
    ]
    if mechanic := mechanic_of(scenario):
        parts.append(f"{mechanic.name} in {sum(result.mechanic_occurred for result in results)}")
    if stalled := [str(seed) for seed, result in enumerate(results) if not result.won]:
        parts.append(f"no winner with seed {', '.join(stalled)}")
    return ", ".join(parts)


def main() -> None:
    shipped = rules.shipped_scenarios()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("slugs", nargs="*", help="the scenarios to play; all by default")
    parser.add_argument("--games", type=int, default=50, help="how many games for each scenario and seat count")
    arguments = parser.parse_args()
    if unknown := [slug for slug in arguments.slugs if slug not in shipped]:
        parser.error(f"No such scenario: {', '.join(unknown)}. `seapost scenario list` names them all.")
    if arguments.games < 1:
        parser.error("--games must be 1 or more.")

    all_won = True
    for slug in arguments.slugs or shipped:
        scenario = rules.read_scenario(shipped[slug])
        fewest, most = scenario.players
        for players in range(fewest, most + 1):
            results = [result_of(scenario, players, seed) for seed in range(arguments.games)]
            print(f"{slug:<25} {players} seats: {summary(scenario, results)}", flush=True)
            all_won &= all(result.won for result in results)
    sys.exit(0 if all_won else 1)


if __name__ == "__main__":
    main()
