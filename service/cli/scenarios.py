"""`seapost scenario list`, `check` and `draw`. They need no database and no server."""

import sys
from pathlib import Path

import click

import rules
from rules.scenarios.playability import check_scenario
from rules.scenarios.text import MAX_SOURCE_LENGTH
from rules.state.refusal import counted, listing

# No character takes more than four bytes, so a file cut off here is still seen to be too long.
_MOST_BYTES = 4 * (MAX_SOURCE_LENGTH + 2)


def scenario_source(name: str) -> str | bytes:
    """The text of a scenario file, or failing that of the shipped scenario with that slug."""
    shipped = rules.shipped_scenarios()
    try:
        with click.open_file(name, "rb") as file:
            source: bytes = file.read(_MOST_BYTES)
            return source
    except OSError as error:
        if name.lower() in shipped:
            return shipped[name.lower()]
        slugs = listing(list(shipped), most=len(shipped))
        raise click.ClickException(f"{name}: {error.strerror}. Name a scenario file, or one of {slugs}.") from None


def _seats(read: rules.Scenario) -> str:
    fewest, most = read.players
    return f"{most} seats" if fewest == most else f"{fewest}-{most} seats"


@click.group()
def scenario() -> None:
    """List, check and draw scenarios."""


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
def check(file: str) -> None:
    """Name every problem of a scenario FILE or slug. Exits 1 if it has any."""
    source = scenario_source(file)
    if problems := check_scenario(source):
        for problem in problems:
            click.echo(f"{file}: {problem}")
        click.echo(f"{counted(len(problems), 'problem')} found.")
        sys.exit(1)
    read = rules.read_scenario(source)
    twists = listing([twist.name for twist in read.twists], most=len(read.twists)) or "none"
    land = counted(len(read.drawn.land), "land hex", "land hexes")
    click.echo(f"{read.name} is fit to play: {_seats(read)}, {read.points} points, {land}; twists: {twists}.")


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
        raise click.ClickException("\n".join(f"{file}: {problem}" for problem in error.problems)) from None
    try:
        output.write_bytes(scenario_png(read) if kind == ".png" else scenario_svg(read).encode())
    except OSError as error:
        raise click.ClickException(f"{output}: {error.strerror}.") from None
    click.echo(f"Wrote {output}.")
