"""`say`, `undo`, `leave`, `board` and `help`."""

from datetime import timedelta

from rules import Refusal
from rules.engine.rulebook import rulebook_of
from rules.engine.submissions import moves_to_undo
from rules.frame.forms import Form
from service.accounts.restrictions import is_muted, until_when
from service.base.rate_limits import RateLimit
from service.games.events import Said, Undone
from service.games.loading import LoadedGame
from service.games.models import LeftBy, LogEntry, Membership
from service.games.play.commands import Command, CommandContext, command_set
from service.games.play.seats import hand_to_bot

MAX_SAY_LENGTH = 500
SAYING = RateLimit("say", most=50, per=timedelta(days=1))


def _say(context: CommandContext, words: str) -> None:
    player = context.player
    if player.standing == Membership.DECLINED:
        raise Refusal("no_seat", "You have declined this game, so you cannot talk at its table.")
    if player.user and is_muted(player.user):
        raise Refusal("muted", f"A moderator has muted you{until_when(player.user.muted_until)}. You can still play.")
    if len(words) > MAX_SAY_LENGTH:
        raise Refusal("too_long", f"One `say` holds at most {MAX_SAY_LENGTH} characters. Split it.")
    if not SAYING.take(player.id):
        raise Refusal("too_much_talk", f"A seat has {SAYING.most} `say` lines a day, and you have used them.")
    context.loaded.announce(Said(player.seat, player.name, words), speaker_id=player.user_id)


def _undo(context: CommandContext) -> str:
    loaded, seat = context.loaded, context.player.seat
    assert seat is not None
    submission = _last_submission(loaded)
    undone = submission[-moves_to_undo(submission, seat) :]
    assert undone[0].parent is not None
    loaded.go_back_to(loaded.entry(undone[0].parent))
    commands = tuple(entry.line.partition(": ")[2] for entry in undone if entry.line)
    loaded.announce(Undone(seat, commands))
    return f"You took back {'; '.join(commands)}."


def _last_submission(loaded: LoadedGame) -> list[LogEntry]:
    entries: list[LogEntry] = []
    seq = loaded.checkpoint.head
    while seq is not None:
        entry = loaded.entry(seq)
        if entry.line is None or (entries and entry.submission != entries[0].submission):
            break
        entries.insert(0, entry)
        seq = entry.parent
    return entries


def _leave(context: CommandContext) -> str:
    player = context.player
    assert player.seat is not None
    if context.loaded.game.is_over:
        raise Refusal("game_over", "The game is over.")
    if player.left_by != LeftBy.MODERATOR:
        hand_to_bot(context.loaded, player, LeftBy.CHOICE)
    return "A bot plays your seat from now on."


def _board(context: CommandContext) -> None:
    """It changes nothing: every answer shows the board."""


def _help(context: CommandContext) -> str:
    commands = [f"`{form.example}`: {form.about}" for form in forms_in(context.loaded)]
    twists = [f"{twist.title}: {twist.explain()}" for twist in context.loaded.scenario.twists]
    return "\n".join([*commands, *twists])


def forms_in(loaded: LoadedGame) -> list[Form]:
    """Every command that this game knows."""
    moves = rulebook_of(loaded.scenario).forms.values()
    return [*moves, *(command.form for command in command_set().by_type.values())]


HELP = Form("help", "help", "Get the rules and the commands.", "help")
BOARD = Form("board", "board", "Get the board and your hand as they are now.", "board", also=("show board",))

COMMANDS = (
    Command(Form("say", "say {text}", "Talk to the table.", "say Anyone got ore?"), _say),
    Command(
        Form("undo", "undo", "Take back your last moves, if they showed nothing.", "undo"),
        _undo,
        in_lobby=False,
        is_like_a_move=True,
    ),
    Command(
        Form("leave", "leave", "Hand your seat to a bot.", "leave", also=("leave game",)),
        _leave,
        in_lobby=False,
        confirm_by_mail=True,
    ),
    Command(BOARD, _board, only_shows=True),
    Command(HELP, _help, needs_seat=False, only_shows=True),
)
