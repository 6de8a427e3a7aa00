"""`seapost simulate`. It needs no database and no server."""

import json
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

import rules
from rules.bots.roster import BEST_BOT
from rules.bots.simulation import Played, play_game
from rules.state.refusal import counted, listing
from service.cli.scenarios import game_options

USUAL_PLAYERS = 4


@click.command()
@click.argument("scenario")
@click.option("--players", type=int, help="How many seats.  [default: one for each of --bots, or 4 if they fit]")
@click.option("--games", type=click.IntRange(min=1), default=10, show_default=True, help="How many games.")
@click.option("--bots", default="", metavar="NAME,...", help=f"In seat order; other seats get `{BEST_BOT}`.")
@click.option("--seed", type=int, help="The same seed gives the same games.  [default: a random one]")
@click.option("--records", type=click.Path(file_okay=False, path_type=Path), help="A folder for each game's record.")
@game_options
def simulate(
    scenario: str,
    players: int | None,
    games: int,
    bots: str,
    seed: int | None,
    records: Path | None,
    options: dict[str, str],
) -> None:
    """Let bots play SCENARIO, a slug or a file. The last line is JSON with the totals.

    A single name in --bots stands for every seat.
    """
    chosen = _scenario(scenario, options)
    names = _seated(chosen, players, _bot_names(bots))
    seed = secrets.randbelow(10**9) if seed is None else seed
    if records:
        with _writing(records):
            records.mkdir(parents=True, exist_ok=True)

    totals = {"games": games, "finished": 0, "actions": 0, "turns": 0, "offers": 0, "trades": 0}
    wins = dict.fromkeys(rules.SEATS[: len(names)], 0)
    started = time.perf_counter()
    for number, game_seed in enumerate(range(seed, seed + games), 1):
        played = play_game(chosen, [rules.BOTS[name](game_seed) for name in names], game_seed)
        totals["actions"] += played.actions
        totals["turns"] += played.turns
        totals["offers"] += played.offers
        totals["trades"] += played.trades
        if played.winner:
            totals["finished"] += 1
            wins[played.winner] += 1
        if records:
            _save(played, records / f"game-{game_seed}.json")
        result = f"{played.winner} won" if played.winner else "stopped at the turn limit"
        click.echo(f"Game {number} (seed {game_seed}): {result} after {counted(played.turns, 'turn')}.")
    click.echo(json.dumps({**totals, "seconds": round(time.perf_counter() - started, 3), "wins": wins}))


def _scenario(name: str, options: dict[str, str]) -> rules.Scenario:
    shipped = rules.shipped_scenarios()
    try:
        return rules.read_scenario(shipped.get(name.strip().lower()) or Path(name).read_bytes(), options)
    except FileNotFoundError:
        raise click.ClickException(f"{name} is neither a file nor one of {', '.join(shipped)}.") from None
    except OSError as error:
        raise click.ClickException(f"{name} cannot be read: {error.strerror}.") from None
    except rules.ScenarioError as error:
        raise click.ClickException(f"{name} cannot be played:\n{error}") from None


def _bot_names(typed: str) -> list[str]:
    names = typed.lower().replace(",", " ").split()
    for name in names:
        if name not in rules.BOTS:
            raise click.ClickException(f"There is no bot called {name}. Choose {listing(list(rules.BOTS), 'or')}.")
    return names


def _seated(scenario: rules.Scenario, players: int | None, names: list[str]) -> list[str]:
    fewest, most = scenario.players
    if players is None:
        players = len(names) if len(names) > 1 else max(fewest, min(most, USUAL_PLAYERS))
    if not fewest <= players <= most:
        raise click.ClickException(f"{scenario.name} is for {fewest} to {most} players, not {players}.")
    if len(names) > players:
        raise click.ClickException(f"--bots names {len(names)} bots, but there are only {players} seats.")
    return names * players if len(names) == 1 else names + [BEST_BOT] * (players - len(names))


def _save(played: Played, path: Path) -> None:
    with _writing(path):
        path.write_text(json.dumps(played.record.to_json(), indent=1) + "\n", "utf-8")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise click.ClickException(f"{path} cannot be written: {error.strerror}.") from None
