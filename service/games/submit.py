"""A person's submission, from whichever channel."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules import Action, Refusal
from rules.engine.submissions import expect_few_enough
from rules.language.json_actions import action_from_json
from rules.language.reading import read_commands
from rules.language.slots import Context
from service.base.database import transactional
from service.base.errors import Stale
from service.games.commands import Sitting, command_set
from service.games.follow_up import follow_up
from service.games.match import Match, open_match
from service.games.models import Channel, Player
from service.games.play import Result, carry_out

Commands = str | Sequence[Mapping[str, Any]] | Sequence[Action]


@dataclass(frozen=True)
class Submission:
    commands: Commands  # typed text, action objects, or actions that are already read
    channel: Channel
    version: int | None = None  # the version of the game that the sender saw
    preview: bool = False
    decision: str | None = None
    confirmed: str | None = None
    entropy: str | None = None


@dataclass(frozen=True)
class Submitted:
    match: Match
    player: Player
    result: Result
    own_events: range = range(0)  # the `seq` of each event that the submission itself caused


@transactional
def submit(game_id: str, user_id: int, submission: Submission) -> Submitted:
    """A refusal is returned, not raised, since a reveal before it must still be committed."""
    match, player = open_match(game_id, user_id, lock=True)
    if submission.version not in (None, match.game.version):
        raise Stale("stale_version", "The game has changed since you last saw it. Look at it again, then move.")
    try:
        actions = read(match, submission.commands)
        if not actions:
            raise Refusal("no_command", "There is no command here. `help` lists them.")
    except Refusal as refusal:
        return Submitted(match, player, Result(refusal=refusal))

    sitting = Sitting(
        match,
        player,
        submission.channel,
        decision=submission.decision,
        confirmed=submission.confirmed,
        entropy=submission.entropy,
    )
    result = carry_out(sitting, actions, preview=submission.preview)
    own_events = range(match.game.last_seq + 1, match.last_seq + 1)
    if result.applied and not submission.preview:
        player.acted_after = match.game.last_seq
        follow_up(match, actor=sitting)
        match = _finish_commands(match, player, result)
    return Submitted(match, player, result, own_events)


def _finish_commands(match: Match, player: Player, result: Result) -> Match:
    """Returns the match as it then stands."""
    for done in result.applied:
        command = command_set().by_type.get(done.action.type)
        if command and command.afterwards and player.user:
            command.afterwards(player.user)
            match = Match(match.game)
    return match


def read(match: Match, commands: Commands, *, lenient: bool = False) -> list[Action]:
    """Read commands against this game's board and names. Raises a `Refusal` if any cannot be read."""
    context = Context(match.state.board if match.has_started else None, match.names)
    grammar = command_set().grammar
    if isinstance(commands, str):
        return read_commands(commands, context, grammar=grammar, lenient=lenient)
    expect_few_enough(len(commands))
    return [each if isinstance(each, Action) else action_from_json(each, context, grammar) for each in commands]
