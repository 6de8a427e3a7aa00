"""Commands that are not moves. Packages declare their own, and `app.py` puts them together."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from flask import current_app

from rules import Action, Scenario
from rules.engine.rulebook import all_forms, rulebook_of
from rules.frame.forms import Form
from rules.language.grammar import Grammar
from rules.language.slots import SlotReader
from rules.state.message import Message
from service.accounts.models import User
from service.games.loading import LoadedGame
from service.games.models import Channel, Player

# The commands that reading and answering a reply must know.
JOIN = Form("join", "join", Message("Take the seat that you were invited to."), "join", ("yes [join]", "join game"))
NO = Form("no", "no", Message("Decline an invitation."), "no")
HELP = Form("help", "help", Message("Get help for this moment."), "help")
HELP_ALL = Form("help_all", "help all", Message("Get the rules and the commands."), "help all")
SAY = Form("say", "say {text}", Message("Talk to the table."), "say Anyone got ore?")
TALK = Form(
    "talk", "talk {switch:on|off}", Message("Pass on to the table whatever you write that is no move."), "talk on"
)
BOARD = Form("board", "board", Message("Get the board and your hand as they are now."), "board", ("show board",))
RESEND = Form("resend", "resend", Message("Get the latest mail again."), "resend")

MAX_SAY_LENGTH = 500

_RESIGN_WARNING = Message("Resign? You go out of the game for good, and your pieces stay on the board.")


@dataclass(frozen=True)
class CommandContext:
    """Who gives a command, and in which game."""

    loaded: LoadedGame
    player: Player
    channel: Channel
    decision: str | None = None  # what the mail that is being answered asked for
    confirmed: str | None = None  # the command which that mail asked to confirm
    entropy: str | None = None  # what `join` adds to the game's chance
    talk_may_fail: bool = False  # alone, so that the commands beside it stand


@dataclass(frozen=True)
class AccountContext:
    """Who gives a command about their account."""

    user: User
    game_id: str | None = None  # the game in which they do
    confirmed: str | None = None


@dataclass(frozen=True)
class Command:
    """`perform` takes the context and the command's arguments, and returns a note for the player, if any, or raises
    a `Refusal`. It changes only the loaded game and the database, so it stands or falls with its submission."""

    form: Form
    perform: Callable[..., Message | None]
    in_lobby: bool = True
    needs_seat: bool = True  # else it works for someone who declined, too
    is_like_a_move: bool = False  # so it is refused in a pause, or in reply to an older mail
    only_shows: bool = False  # so it may be sent twice
    warning: Message | None = None  # the site asks this before it runs
    confirm_by_mail: bool = False
    afterwards: Callable[[User], None] | None = None  # runs once the game is saved, and may load it again

    def run(self, context: CommandContext, *args: Any) -> Message | None:
        return self.perform(context, *args)


@dataclass(frozen=True)
class AccountCommand(Command):
    """About a person rather than a game, so its `perform` takes an `AccountContext`. It also works outside a game."""

    needs_seat: bool = False
    in_game: bool = True

    def run(self, context: CommandContext, *args: Any) -> Message | None:
        assert context.player.user is not None
        return self.perform(AccountContext(context.player.user, context.loaded.game.id, context.confirmed), *args)


class CommandSet:
    def __init__(self, commands: Iterable[Command], slot_readers: Mapping[str, SlotReader]) -> None:
        known = {command.form.type: command for command in commands}
        self.for_accounts = {name: each for name, each in known.items() if isinstance(each, AccountCommand)}
        outside_games = {name for name, each in self.for_accounts.items() if not each.in_game}
        self.by_type = {name: each for name, each in known.items() if name not in outside_games}
        self.grammar = Grammar([*all_forms(), *(each.form for each in self.by_type.values())], slot_readers)
        # Those that open with `new` may run over several lines, and have readers of their own.
        of_accounts = [each.form for each in self.for_accounts.values() if not each.form.pattern.startswith("new ")]
        self.account_grammar = Grammar([HELP, HELP_ALL, BOARD, JOIN, NO, *of_accounts], slot_readers)

    def forms_in(self, scenario: Scenario) -> list[Form]:
        """Every command that a game of this scenario knows."""
        return [*rulebook_of(scenario).forms.values(), *(command.form for command in self.by_type.values())]

    def is_like_a_move(self, action: Action) -> bool:
        return action.type not in self.by_type or self.by_type[action.type].is_like_a_move

    def only_shows(self, action: Action) -> bool:
        return action.type in self.by_type and self.by_type[action.type].only_shows

    def warning_for(self, action: Action) -> Message | None:
        if command := self.by_type.get(action.type):
            return command.warning
        return _RESIGN_WARNING if action.type == "resign" else None

    def must_confirm_by_mail(self, action: Action) -> bool:
        command = self.by_type.get(action.type)
        return command.confirm_by_mail if command else self.warning_for(action) is not None


def command_set() -> CommandSet:
    commands: CommandSet = current_app.extensions["seapost.commands"]
    return commands
