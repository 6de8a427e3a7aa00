"""A person's submission, from whichever channel."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules import Action, Refusal
from rules.engine.submissions import expect_few_enough
from rules.language.json_actions import action_from_json
from rules.language.reading import read_commands
from rules.language.slots import Context
from service.accounts.restrictions import expect_let_in, is_shut_out
from service.base.database import transactional
from service.base.errors import Stale
from service.games.loading import LoadedGame, load_for_player
from service.games.models import Channel, Game, LeftBy, Player
from service.games.orders.forms import END_WHEN_ANSWERED
from service.games.play.commands import CommandContext, command_set
from service.games.play.commit import commit_game
from service.games.play.execution import Result, carry_out
from service.games.play.seats import give_back, hand_to_bot

Commands = str | Sequence[Mapping[str, Any]] | Sequence[Action]

_RETURNING = ("back", "join", "unpause")


@dataclass(frozen=True)
class Submission:
    commands: Commands  # typed text, action objects, or actions that are already read
    channel: Channel
    versions: Collection[int] | None = None  # those of the game that the sender saw; None accepts any
    preview: bool = False
    decision: str | None = None
    confirmed: str | None = None
    entropy: str | None = None


@dataclass(frozen=True)
class Submitted:
    loaded: LoadedGame
    player: Player
    result: Result
    own_events: range = range(0)  # the `seq` of each event that the submission itself caused
    events_before: int = 0  # how many the game had when the submission reached it


@transactional
def submit(game_id: str, user_id: int, submission: Submission) -> Submitted:
    """A refusal is returned, not raised, since a reveal before it must still be committed."""
    loaded, player = load_for_player(game_id, user_id, lock=True)
    if player.user:
        expect_let_in(player.user)
    expect_version(loaded.game, submission.versions)
    events_before = loaded.last_seq
    if not submission.preview:
        welcome_back(loaded, player)
    try:
        actions = _with_patient_end(read(loaded, submission.commands))
        if not actions:
            raise Refusal("no_command", "There is no command here. `help` lists them.")
    except Refusal as refusal:
        return Submitted(loaded, player, Result(refusal=refusal), events_before=events_before)

    context = CommandContext(
        loaded,
        player,
        submission.channel,
        decision=submission.decision,
        confirmed=submission.confirmed,
        entropy=submission.entropy,
    )
    result = carry_out(context, actions, preview=submission.preview)
    own_events = range(loaded.game.last_seq + 1, loaded.last_seq + 1)
    if result.applied and not submission.preview:
        _note_presence(loaded, player, result)
        if any(done.action.type in _RETURNING for done in result.applied):
            _relieve_the_shut_out(loaded, player)
        commit_game(loaded, actor=context)
        loaded = _finish_commands(loaded, player, result)
    return Submitted(loaded, player, result, own_events, events_before)


def expect_version(game: Game, seen: Collection[int] | None) -> None:
    if seen is not None and game.version not in seen:
        raise Stale("stale_version", "The game has changed since you last saw it. Look at it again, then move.")


def welcome_back(loaded: LoadedGame, player: Player) -> None:
    """Whoever lost a seat by silence takes it back by writing anything at all."""
    if player.left_by == LeftBy.TIMEOUTS and player.seat and not loaded.game.is_over:
        give_back(loaded, player)
        commit_game(loaded)


def _relieve_the_shut_out(loaded: LoadedGame, player: Player) -> None:
    """A ban or suspension leaves a table's last person seated, lest the game close. Now another is there."""
    for other in loaded.people if player.seat and player.is_person and not loaded.game.is_over else ():
        if other.user and is_shut_out(other.user):
            hand_to_bot(loaded, other, LeftBy.MODERATOR if other.user.banned_at else LeftBy.CHOICE)


def _with_patient_end(actions: list[Action]) -> list[Action]:
    """An `end` after an offer waits for the answer."""
    offer_at = next((at for at, action in enumerate(actions) if action.type == "offer"), len(actions))
    return actions[:offer_at] + [END_WHEN_ANSWERED() if each.type == "end" else each for each in actions[offer_at:]]


def _note_presence(loaded: LoadedGame, player: Player, result: Result) -> None:
    player.acted_after = loaded.game.last_seq
    if loaded.has_started:
        loaded.game.last_command_turn = loaded.state.turn
    if any(done.events for done in result.applied):
        player.strikes, player.clock = 0, replace(player.clock, has_acted=True)


def _finish_commands(loaded: LoadedGame, player: Player, result: Result) -> LoadedGame:
    """Returns the match as it then stands."""
    for done in result.applied:
        command = command_set().by_type.get(done.action.type)
        if command and command.afterwards and player.user:
            command.afterwards(player.user)
            loaded = LoadedGame(loaded.game)
    return loaded


def read(loaded: LoadedGame, commands: Commands, *, lenient: bool = False) -> list[Action]:
    """Read commands against this game's board and names. Raises a `Refusal` if any cannot be read."""
    context = Context.of(loaded.state, loaded.names) if loaded.has_started else Context(words=frozenset())
    grammar = command_set().grammar
    if isinstance(commands, str):
        return read_commands(commands, context, grammar=grammar, lenient=lenient)
    expect_few_enough(len(commands))
    return [each if isinstance(each, Action) else action_from_json(each, context, grammar) for each in commands]
