"""A person's submission, from whichever channel."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta

from rules import Action
from rules.state.message import Message
from service.accounts.language_choice import follow_reply
from service.accounts.restrictions import expect_let_in, is_shut_out
from service.base.database import transactional
from service.base.errors import Stale
from service.base.idempotency import IdempotencyRecord, claim, release
from service.base.runtime import now, settings
from service.base.tokens import digest_of
from service.games.access import expect_member
from service.games.command_set import CommandContext, command_set
from service.games.explaining.answers import answers_to
from service.games.follow_ups import follow_up_in
from service.games.loading import LoadedGame
from service.games.models import Channel, LeftBy, Player
from service.games.orders.forms import END_WHEN_ANSWERED
from service.games.play.commit import changing_game, commit_game
from service.games.play.execution import Result, carry_out
from service.games.play.quick_replies import quick_replies
from service.games.play.seats import give_back, hand_to_bot
from service.games.play.staleness import still_hold
from service.games.reading.reading import Reading
from service.games.reading.situations import Asked
from service.games.reading.submissions import Commands, Prose, read_prose, read_strictly
from service.games.strikes import is_waited_for

_RETURNING = ("back", "join", "unpause")


@dataclass(frozen=True)
class Submission:
    commands: Commands
    channel: Channel
    versions: Collection[int] | None = None  # those of the game that the sender saw; None accepts any
    preview: bool = False
    decision: str | None = None  # what the mail that it answers asked for
    confirmed: str | None = None  # the command which that mail asked to confirm
    entropy: str | None = None
    page_version: int | None = None  # as `versions`, but talk and orders are taken from any page
    page_head: int | None = None  # with it, a move is stale only if what it depends on has changed since
    origin: str | None = None  # the mail or page that it answers, from which the same commands run once
    warn_first: bool = False  # run nothing if a command has a warning


@dataclass(frozen=True)
class Submitted:
    loaded: LoadedGame
    player: Player
    result: Result
    events_before: int  # how many the game had when the submission reached it
    own_events: range = range(0)  # the `seq` of each event that the submission itself caused
    is_repeat: bool = False  # so nothing ran
    warning: Message | None = None  # likewise
    reading: Reading = field(default_factory=Reading)
    answers: Sequence[Message] = ()  # to its questions, a line each
    by_orders: Sequence[Message] = ()  # what the player's standing orders did at once


@transactional
def submit(game_id: str, user_id: int, submission: Submission) -> Submitted:
    """A refusal is returned, not raised, since a reveal before it must still be committed."""
    with changing_game(game_id, save=not submission.preview) as loaded:
        # Whoever was sent a mail may answer it, if only to be told that they have no seat or to write `stop`.
        by_mail = submission.channel == Channel.MAIL
        player = loaded.player_for(user_id) if by_mail else expect_member(loaded.game, user_id)
        assert player.user is not None
        expect_let_in(player.user)
        if submission.versions is not None and loaded.game.version not in submission.versions:
            raise _stale()
        earlier_notices = Counter(player.book.notices)
        submitted = _read_and_run(loaded, player, submission)
    new_notices = Counter(player.book.notices) - earlier_notices
    submitted = replace(submitted, by_orders=[notice.text for notice in new_notices])
    for applied in () if submission.preview else submitted.result.applied:
        command = command_set().by_type.get(applied.action.type)
        if command and command.afterwards:
            command.afterwards(player.user)
            follow_up_in(game_id, user_id)
            submitted = replace(submitted, loaded=LoadedGame(loaded.game))
    return replace(submitted, answers=answers_to(submitted.reading.questions, submitted.loaded, player))


def read(loaded: LoadedGame, player: Player, commands: Commands) -> Reading:
    """What a submission would run. It changes nothing."""
    if not isinstance(commands, Prose):
        return read_strictly(loaded, commands)
    asked = commands.asked or Asked([reply.commands for reply in quick_replies(loaded, player)])
    return read_prose(loaded, player, commands.text, asked)


def _stale() -> Stale:
    return Stale("stale_version", Message("The game has changed since you last saw it. Look at it again, then move."))


def claim_commands(user_id: int, origin: str, actions: Sequence[Action]) -> IdempotencyRecord | None:
    """None if these commands have run from that mail or page before. That is known for as long as mail is kept."""
    commands = digest_of("\n".join(action.command for action in actions))
    record, is_first = claim(user_id, f"{origin} {commands}", timedelta(days=settings().keep_days))
    return record if is_first else None


def _read_and_run(loaded: LoadedGame, player: Player, submission: Submission) -> Submitted:
    assert player.user is not None and player.user_id is not None
    nothing, seen = Submitted(loaded, player, Result(), loaded.last_seq), loaded.game.version
    if not submission.preview:
        _welcome_back(loaded, player)
    reading = read(loaded, player, submission.commands)
    nothing, actions = replace(nothing, reading=reading), list(reading.actions)
    if not submission.preview:
        follow_reply(player.user, reading.language)
    if not actions:
        return replace(nothing, result=Result(refusal=reading.refusal))
    if submission.warn_first and (warning := next(filter(None, map(command_set().warning_for, actions)), None)):
        return replace(nothing, result=Result(untried=actions), warning=warning)
    claimed = claim_commands(player.user_id, submission.origin, actions) if submission.origin else None
    if submission.origin and claimed is None:
        return replace(nothing, is_repeat=True)
    if submission.page_version not in (None, seen) and _is_stale(loaded, player, actions, submission.page_head):
        raise _stale()
    talk_may_fail = isinstance(submission.commands, Prose) and len(actions) > 1
    context = CommandContext(
        loaded, player, submission.channel, submission.decision, submission.confirmed, submission.entropy, talk_may_fail
    )
    result = carry_out(context, _with_patient_end(actions), preview=submission.preview)
    if claimed and all(command_set().only_shows(applied.action) for applied in result.applied):
        release(claimed)
    own_events = range(loaded.game.last_seq + 1, loaded.last_seq + 1)
    if result.applied and not submission.preview:
        _note_presence(loaded, player, result, submission.channel)
    return replace(nothing, result=result, own_events=own_events)


def _is_stale(loaded: LoadedGame, player: Player, actions: Sequence[Action], page_head: int | None) -> bool:
    moves = [action for action in actions if command_set().is_like_a_move(action)]
    return bool(moves) and not (player.seat and page_head and still_hold(moves, loaded, player.seat, page_head))


def _welcome_back(loaded: LoadedGame, player: Player) -> None:
    """Whoever lost a seat by silence, or is waited for, is back by writing anything at all."""
    if player.seat is None or loaded.game.is_over:
        return
    if player.left_by == LeftBy.TIMEOUTS:
        give_back(loaded, player)
    elif is_waited_for(loaded, player):
        player.strikes = 0
    else:
        return
    commit_game(loaded)  # so that their clock runs and their orders act before their commands do


def _with_patient_end(actions: list[Action]) -> list[Action]:
    """An `end` after an offer waits for the answer."""
    offer_at = next((at for at, action in enumerate(actions) if action.type == "offer"), len(actions))
    return actions[:offer_at] + [END_WHEN_ANSWERED() if each.type == "end" else each for each in actions[offer_at:]]


def _note_presence(loaded: LoadedGame, player: Player, result: Result, channel: Channel) -> None:
    loaded.actor, player.acted_after = player, loaded.game.last_seq
    player.clock = replace(player.clock, online_at=None if channel == Channel.MAIL else now())
    if loaded.has_started:
        loaded.game.last_command_turn = loaded.state.turn
    if any(applied.events for applied in result.applied):
        player.strikes, player.clock = 0, replace(player.clock, has_acted=True)
    if any(applied.action.type in _RETURNING for applied in result.applied):
        _relieve_the_shut_out(loaded, player)


def _relieve_the_shut_out(loaded: LoadedGame, player: Player) -> None:
    """A ban or suspension leaves a table's last person seated, so that the game stays open. Now another is there."""
    for other in loaded.people if player.seat and player.is_person and not loaded.game.is_over else ():
        if other.user and is_shut_out(other.user):
            hand_to_bot(loaded, other, LeftBy.MODERATOR if other.user.banned_at else LeftBy.SUSPENSION)
