"""`seapost game`."""

import re
from contextlib import nullcontext
from pathlib import Path

import click

import rules
from rules.bots.roster import BEST_BOT
from rules.state.refusal import listing
from service.cli.app_context import open_seapost
from service.cli.scenarios import game_options, scenario_source

_LIST_ENTRY = re.compile(r'(?:"[^"]*"|[^,;])+')


@click.group()
def game() -> None:
    """Manage games."""


@game.command()
@click.argument("scenario")
@click.argument("emails", metavar="EMAIL...", nargs=-1, required=True)
@click.option("--bots", type=click.IntRange(0, len(rules.SEATS)), default=0, help="How many seats bots take.")
@click.option("--turn-seconds", type=float, help="The time for each turn.  [default: two days]")
@click.option("--pace", type=click.Choice(["ask", "brisk"]), default="ask", help="Brisk rolls and discards for all.")
@click.option("--weekend-pause", is_flag=True, help="Clocks stand still on Saturday and Sunday.")
@click.option("--title", help="What mail calls the game.  [default: named after the first who is invited]")
@click.option("--language", help="For guests who have none yet, such as cs or de.  [default: the host's]")
@game_options
def new(
    scenario: str,
    emails: tuple[str, ...],
    bots: int,
    turn_seconds: float | None,
    pace: str,
    weekend_pause: bool,
    title: str | None,
    language: str | None,
    options: dict[str, str],
) -> None:
    """Invite people to a game of SCENARIO, a slug or a file. The last line is the game's id."""
    from service.base.runtime import runtime, settings
    from service.games.lobby.creation import DEFAULT_TURN_SECONDS, NewGame, create_game
    from worker.nudges import nudging
    from worker.tasks import is_embedded

    slug, source = _slug_and_source(scenario)
    wanted = NewGame(
        slug,
        invite=[address for typed in emails for address in _addresses_in(typed)],
        bots=[BEST_BOT] * bots,
        turn_seconds=DEFAULT_TURN_SECONDS if turn_seconds is None else turn_seconds,
        pace=pace,
        weekend_pause=weekend_pause,
        options=options,
        title=title,
        language=language,
        source=source,
    )
    with open_seapost(), nullcontext() if is_embedded(settings()) else nudging(runtime()):
        loaded = create_game(None, wanted)
        invited = listing([player.user.email for player in loaded.people if player.user], "and")
        click.echo(f"Invited {invited} to {loaded.scenario.name}. The mail goes out while `seapost up` runs.")
        click.echo(loaded.game.id)


def _addresses_in(typed: str) -> list[str]:
    """One argument may hold a list, as pasted from a mail program."""
    return [entry for entry in _LIST_ENTRY.findall(typed) if entry.strip()]


def _slug_and_source(name: str) -> tuple[str, str | None]:
    from service.scenarios.catalogue import UPLOAD_SLUG

    if UPLOAD_SLUG.fullmatch(name) and not Path(name).exists():
        return name, None  # a scenario that a player has shared
    text = scenario_source(name)
    if not text.strip():
        raise click.ClickException(f"{name} is empty.")
    return Path(name).stem.lower(), text
