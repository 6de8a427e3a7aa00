"""Reading a submission's commands against one game's board and names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules import Action, Refusal
from rules.engine.submissions import expect_few_enough
from rules.language.json_actions import action_from_json
from rules.language.reading import read_commands
from rules.language.slots import Context
from rules.state.message import Message
from service.games.command_set import JOIN, NO, command_set
from service.games.loading import LoadedGame
from service.games.models import Status
from service.games.reading.lookalikes import without_lookalikes
from service.games.reading.names import spellings_of


@dataclass(frozen=True)
class Prose:
    """What a person typed in a mail, where lines that are no commands may stand between those that are."""

    text: str


Commands = str | Prose | Sequence[Mapping[str, Any]] | Sequence[Action]


def read(loaded: LoadedGame, commands: Commands, confirmed: str | None = None) -> list[Action]:
    """Raises a `Refusal` if any cannot be read, or there is none. `confirmed` is what `yes` stands for."""
    context = Context.of(loaded.state, loaded.names) if loaded.has_started else Context(words=frozenset())
    grammar = command_set().grammar
    if isinstance(commands, Prose):
        names = [spelling for each in loaded.game.players for spelling in spellings_of(each.name, each.seat)]
        found = read_commands(without_lookalikes(commands.text, names), context, grammar=grammar, lenient=True)
        actions = _with_yes_and_no_resolved(found, loaded, confirmed)
    elif isinstance(commands, str):
        actions = read_commands(commands, context, grammar=grammar)
    else:
        expect_few_enough(len(commands))
        actions = [each if isinstance(each, Action) else action_from_json(each, context, grammar) for each in commands]
    if not actions:
        raise Refusal("no_command", Message("There is no command here. `help` lists them."))
    return actions


def _with_yes_and_no_resolved(actions: list[Action], loaded: LoadedGame, confirmed: str | None) -> list[Action]:
    """In a lobby, `yes` takes the seat. Beside other commands in a game, `yes` and `no` are just talk."""
    if loaded.game.status == Status.LOBBY:
        return actions
    if confirmed:
        [meant] = read(loaded, confirmed)
        actions = list(dict.fromkeys(meant if action.form == JOIN else action for action in actions))
    return [action for action in actions if action.form not in (JOIN, NO)] or actions
