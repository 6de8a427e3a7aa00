"""`seapost user`."""

import click

from service.cli.opening import open_seapost


@click.group()
def user() -> None:
    """Manage accounts."""


@user.command()
@click.argument("email")
@click.option("--name", help="What other players see.  [default: made from the address]")
@click.option("--admin", is_flag=True, help="Make the account an administrator.")
def add(email: str, name: str | None, admin: bool) -> None:
    """Make a verified account, or verify the one that EMAIL has. The last line is a new API token."""
    from service.accounts.api_tokens import issue_token
    from service.accounts.people import add_user

    with open_seapost():
        added = add_user(email, name, admin=admin)
        token = issue_token(added.id, "command line")
        click.echo(f"{added.name} <{added.email}> has an account ({added.role}). This API token is shown only once:")
        click.echo(token)


@user.command()
@click.argument("email")
def revoke(email: str) -> None:
    """Make every mail that EMAIL has had useless for replies, and send fresh ones."""
    from service.accounts.people import plain_address, user_at
    from service.inbox.revoking import revoke_keys

    with open_seapost():
        owner = user_at(plain_address(email))
        if owner is None:
            raise click.ClickException(f"{email} has no account.")
        click.echo(f"Keys revoked: {revoke_keys(owner.id)}. Each open game sends a fresh mail.")
