"""The `seapost` command. Each command's module is imported only when it runs, so that `replay` starts fast."""

from importlib import import_module

import click

COMMANDS = {
    "up": "serving",
    "web": "serving",
    "worker": "serving",
    "scheduler": "serving",
    "receiver": "serving",
    "migrate": "serving",
    "backup": "data",
    "restore": "data",
    "move-database": "data",
    "setup": "setup",
    "doctor": "doctor",
    "user": "users",
    "game": "games",
    "ratings": "ratings",
    "mail": "mail",
    "replay": "records",
    "verify": "records",
    "simulate": "simulation",
    "scenario": "scenarios",
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{COMMANDS[cmd_name]}"), cmd_name.replace("-", "_"))
        return command


@click.group(cls=LazyGroup)
@click.version_option(package_name="seapost")
def main() -> None:
    """Catan: Seafarers for people who play over days."""
