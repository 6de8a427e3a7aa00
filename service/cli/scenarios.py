"""`seapost scenario list`, `check`, `draw` and `import`. They need no database and no server."""

import sys
from pathlib import Path

import click

import rules
from rules.scenarios.option_menu import options_for
from rules.scenarios.pioneers.conversion import import_pioneers
from rules.scenarios.pioneers.reading import is_pioneers
from rules.scenarios.text import MAX_SOURCE_LENGTH, decode_text
from rules.state.refusal import counted, listing
from service.scenarios.checking import check_file, check_source
from service.scenarios.playtest import DEFAULT_GAMES, playtest

# No character takes more than four bytes, so a file cut off here is still seen to be too long.
_MOST_BYTES = 4 * (MAX_SOURCE_LENGTH + 2)


def scenario_text(name: str) -> str:
    """The text of a scenario file, or failing that of the shipped scenario with that slug."""
    shipped = rules.shipped_scenarios()
    try:
        with click.open_file(name, "rb") as file:
            return decode_text(file.read(_MOST_BYTES))
    except OSError as error:
        if name.lower() in shipped:
            return shipped[name.lower()]
        slugs = listing(list(shipped), most=len(shipped))
        raise click.ClickException(f"{name}: {error.strerror}. Name a scenario file, or one of {slugs}.") from None


def scenario_source(name: str) -> str:
    """The same as TOML: a Pioneers map is imported on the way."""
    text = scenario_text(name)
    return _imported(name, text) if is_pioneers(text) else text


def _imported(name: str, text: str) -> str:
    try:
        imported = import_pioneers(text)
    except rules.ScenarioError as error:
        raise _refusal(name, error) from None
    for warning in imported.warnings:
        click.echo(f"{name}: warning: {warning}", err=True)
    return imported.source


def _refusal(name: str, error: rules.ScenarioError) -> click.ClickException:
    return click.ClickException("\n".join(f"{name}: {problem}" for problem in error.problems))


def _seats(read: rules.Scenario) -> str:
    fewest, most = read.players
    return f"{most} seats" if fewest == most else f"{fewest}-{most} seats"


def _read_options(context: click.Context, parameter: click.Parameter, typed: tuple[str, ...]) -> dict[str, str]:
    options: dict[str, str] = {}
    for pair in typed:
        key, _, value = (part.strip() for part in pair.partition("="))
        if not key or not value:
            raise click.BadParameter(f"Write KEY=VALUE, as in points=12, not `{pair}`.")
        if options.setdefault(key, value) != value:
            raise click.BadParameter(f"`{key}` is given twice. Keep one.")
    return options


game_options = click.option(
    "--option",
    "options",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_read_options,
    help="Change the scenario, as in points=12 or board=shuffled. `seapost scenario check` lists the keys.",
)


@click.group()
def scenario() -> None:
    """List, check, draw and import scenarios."""


@scenario.command("list")
def list_scenarios() -> None:
    """List the shipped scenarios."""
    shipped = rules.shipped_scenarios()
    width = max(map(len, shipped))
    for slug, source in shipped.items():
        read = rules.read_scenario(source)
        click.echo(f"{slug:<{width}}  {_seats(read)}, {read.points} points. {' '.join(read.about.split())}")


@scenario.command()
@click.argument("file")
@click.option("--playtest", "with_playtest", is_flag=True, help="Let bots play it, at a full table.")
@click.option("--games", type=click.IntRange(min=1), help=f"How many games to playtest.  [default: {DEFAULT_GAMES}]")
@click.option("--players", type=int, help="How many bots playtest it.  [default: the most that it seats]")
@click.option("--seconds", type=click.FloatRange(min=0), default=120, show_default=True, help="The playtest's limit.")
def check(file: str, with_playtest: bool, games: int | None, players: int | None, seconds: float) -> None:
    """Name every problem of a scenario FILE or slug. Exits 1 if it has any."""
    verdict = check_file(scenario_text(file))
    for warning in verdict.warnings:
        click.echo(f"{file}: warning: {warning}")
    if verdict.scenario is None:
        for problem in verdict.problems:
            click.echo(f"{file}: {problem}")
        click.echo(f"{counted(len(verdict.problems), 'problem')} found.")
        sys.exit(1)
    read = verdict.scenario
    _describe(read)
    if players is not None and not read.players[0] <= players <= read.players[1]:
        raise click.ClickException(f"{read.name} has {_seats(read)}, not {players}.")
    if with_playtest or games or players:
        click.echo("\n".join(playtest(read, games or DEFAULT_GAMES, players, seconds).sentences()))


def _describe(read: rules.Scenario) -> None:
    twists = listing([twist.name for twist in read.twists], most=len(read.twists)) or "none"
    land = counted(len(read.drawn.land), "land hex", "land hexes")
    click.echo(f"{read.name} is fit to play: {_seats(read)}, {read.points} points, {land}; twists: {twists}.")
    defaults = (f"{option.key}={str(option.default).lower()}" for option in options_for(read))
    click.echo(f"Options, with their defaults: {', '.join(defaults)}.")


@scenario.command()
@click.argument("file")
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="The .png or .svg file to write.")
def draw(file: str, output: Path) -> None:
    """Draw the board of a scenario FILE or slug."""
    from service.pictures.drawing import scenario_svg
    from service.pictures.png import scenario_png

    kind = output.suffix.lower()
    if kind not in (".png", ".svg"):
        raise click.ClickException(f"{output}: the picture's name must end in .png or .svg.")
    try:
        read = rules.read_scenario(scenario_source(file))
    except rules.ScenarioError as error:
        raise _refusal(file, error) from None
    try:
        output.write_bytes(scenario_png(read) if kind == ".png" else scenario_svg(read).encode())
    except OSError as error:
        raise click.ClickException(f"{output}: {error.strerror}.") from None
    click.echo(f"Wrote {output}.")


@scenario.command("import")
@click.argument("file")
def import_map(file: str) -> None:
    """Print a Pioneers map (a .game FILE) as a scenario file. What cannot be carried over goes to stderr."""
    source = _imported(file, scenario_text(file))
    for problem in check_source(source).problems:
        click.echo(f"{file}: warning: mend the scenario before you play it: {problem}", err=True)
    click.echo(source.encode(), nl=False)  # as bytes, since TOML is UTF-8 whatever the terminal's encoding
