"""`seapost user`."""

from typing import TYPE_CHECKING

import click

from service.cli.app_context import open_seapost

if TYPE_CHECKING:
    from service.accounts.models import User


@click.group()
def user() -> None:
    """Manage accounts."""


@user.command()
@click.argument("email")
@click.option("--name", help="What other players see.  [default: made from the address]")
@click.option("--admin", is_flag=True, help="Make the account an administrator.")
@click.option("--bot", is_flag=True, help="Mark it as a program's account, which gets no mail about games.")
def add(email: str, name: str | None, admin: bool, bot: bool) -> None:
    """Make a verified account, or verify the one that EMAIL has. The last line is a new API token."""
    from service.accounts.api_tokens import issue_token
    from service.accounts.bot_accounts import add_bot
    from service.accounts.users import add_user

    if admin and bot:
        raise click.UsageError("A bot cannot be an administrator. Give either --admin or --bot.")
    with open_seapost():
        added = add_bot(email, name) if bot else add_user(email, name, admin=admin)
        token = issue_token(added.id, "command line")
        click.echo(f"{added.name} <{added.email}> has an account ({added.role}). This API token is shown only once:")
        click.echo(token)


@user.command()
@click.argument("email")
def link(email: str) -> None:
    """Print a link that signs EMAIL in, once and within a day."""
    from service.accounts.sign_ins import printed_link

    with open_seapost():
        click.echo(printed_link(_account_of(email).id))


def _account_of(email: str) -> "User":
    from service.accounts.users import user_at
    from service.base.addresses import plain_address

    if account := user_at(plain_address(email)):
        return account
    raise click.ClickException(f"{email} has no account. `seapost user add` makes one.")


@user.command()
@click.argument("email")
def revoke(email: str) -> None:
    """Make every mail that EMAIL has had useless for replies, and send fresh ones."""
    from service.games.reachability import revoke_keys

    with open_seapost():
        owner = _account_of(email)
        click.echo(f"Keys revoked: {revoke_keys(owner.id)}. Each open game sends a fresh mail.")
