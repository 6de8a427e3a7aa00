"""`seapost ratings`."""

import click

from service.cli.app_context import open_seapost


@click.group()
def ratings() -> None:
    """Look after the ratings."""


@ratings.command()
def recompute() -> None:
    """Work every rating out again from the stored results."""
    from service.ratings.results import rate_all_again

    with open_seapost():
        click.echo(f"The ratings are worked out again. Results: {rate_all_again()}.")
