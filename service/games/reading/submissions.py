"""Reading a submission against one game's board and names."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules import Action, Refusal
from rules.engine.submissions import expect_few_enough
from rules.language.json_actions import action_from_json
from rules.language.reading import read_commands
from rules.language.slots import Context
from rules.state.message import CommandText, Message
from service.games.command_set import NO, command_set
from service.games.loading import LoadedGame
from service.games.models import Player
from service.games.reading.loose_talk import with_talk_placed
from service.games.reading.reader import read_reply
from service.games.reading.reading import Reading
from service.games.reading.situations import Asked, situation_of
from service.games.reading.stopping import with_stop_checked

MAX_CHOICES = 20  # each needs a letter


@dataclass(frozen=True)
class Prose:
    """What a person typed, in plain words or as commands."""

    text: str
    asked: Asked | None = None  # None if it answers nothing, so that its letters are the current ones


class SaidNo(Reading):
    """The reply turns down the one thing that was asked. That no declines no invitation."""


Strict = str | Sequence[Mapping[str, Any]] | Sequence[Action]
Commands = Prose | Strict


def read_strictly(loaded: LoadedGame, commands: Strict) -> Reading:
    context = Context.of(loaded.state, loaded.names) if loaded.has_started else Context(words=frozenset())
    grammar = command_set().grammar
    try:
        if isinstance(commands, str):
            actions = read_commands(commands, context, grammar=grammar)
        else:
            expect_few_enough(len(commands))
            actions = [
                each if isinstance(each, Action) else action_from_json(each, context, grammar) for each in commands
            ]
    except Refusal as refusal:
        return Reading(refusal=refusal)
    return Reading(actions) if actions else _no_command()


def read_prose(loaded: LoadedGame, player: Player, text: str, asked: Asked) -> Reading:
    if not text.strip():
        return _no_command()
    reading = read_reply(text, situation_of(loaded, player, asked))
    if (doubt := reading.refusal) and doubt.code not in ("unclear", "too_many_commands"):
        reading = replace(reading, refusal=Refusal("unclear", doubt.sentence))
    reading = replace(reading, choices=reading.choices[:MAX_CHOICES])
    if asked.yes and NO() in reading.actions:
        reading = replace(SaidNo(**vars(reading)), actions=[action for action in reading.actions if action.form != NO])
    reading = _with_unseen_offers_checked(reading, text, asked)
    return with_talk_placed(with_stop_checked(reading, text, asked), text, player.talk_is_on)


def _no_command() -> Reading:
    return Reading(refusal=Refusal("no_command", Message("There is no command here. `help` lists them.")))


def _with_unseen_offers_checked(reading: Reading, text: str, asked: Asked) -> Reading:
    """A bare yes to a mail must not take an offer that was made after that mail."""
    if asked.decision is None:
        return reading
    shown = {command for reply in asked.quick_replies for command in re.split("; |\n", reply)}
    for action in reading.actions:
        is_unseen = action.type == "accept" and not shown & {action.command, f"decline {action.args[0]}"}
        if is_unseen and str(action.args[0]) not in re.findall(r"\d+", text):
            doubt = Message(
                "The mail that you answered did not offer `{command}`, so we want to be sure.",
                command=CommandText(action.command),
            )
            return replace(reading, actions=(), choices=[reading.actions], refusal=Refusal("unclear", doubt))
    return reading
