"""Commands that are not moves. Rooms declare their own, and `app.py` puts them together."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from flask import current_app

from rules.engine.rulebook import all_forms
from rules.frame.forms import Form
from rules.language.grammar import Grammar
from rules.language.slots import SlotReader
from service.accounts.models import User
from service.games.loading import LoadedGame
from service.games.models import Channel, Player


@dataclass
class CommandContext:
    """One player at work on one submission."""

    loaded: LoadedGame
    player: Player
    channel: Channel
    decision: str | None = None  # what the mail that is being answered asked for
    confirmed: str | None = None  # the command which that mail asked to confirm
    entropy: str | None = None  # what `join` adds to the game's chance
    to_confirm: str | None = field(default=None, init=False)


@dataclass(frozen=True)
class Command:
    """`perform` takes the sitting and the command's arguments, and may return a note for the player or raise a
    `Refusal`. It changes only the match and the database, so it stands or falls with its submission."""

    form: Form
    perform: Callable[..., str | None]
    in_lobby: bool = True
    is_like_a_move: bool = False  # so it is refused in a pause, or in reply to an older mail
    confirm_by_mail: bool = False
    needs_seat: bool = True  # else it works for someone who declined, too
    only_shows: bool = False  # so it may be sent twice in reply to one mail
    afterwards: Callable[[User], None] | None = None  # runs once the game is saved, and may open it again


class CommandSet:
    def __init__(self, commands: Iterable[Command], slot_readers: Mapping[str, SlotReader] | None = None) -> None:
        self.by_type = {command.form.type: command for command in commands}
        self.grammar = Grammar([*all_forms(), *(command.form for command in self.by_type.values())], slot_readers)


def command_set() -> CommandSet:
    commands: CommandSet = current_app.extensions["seapost.commands"]
    return commands
