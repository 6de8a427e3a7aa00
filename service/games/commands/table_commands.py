"""`say`, `talk`, `undo`, `leave`, `board` and `help`."""

from datetime import timedelta

from rules import Refusal
from rules.engine.submissions import moves_to_undo
from rules.frame.forms import Form
from rules.state.message import CommandText, Listing, Message, verbatim
from service.accounts.restrictions import expect_unmuted
from service.base.rate_limits import RateLimit
from service.games.command_set import BOARD, HELP, HELP_ALL, MAX_SAY_LENGTH, SAY, TALK, Command, CommandContext
from service.games.events import Said, Undone
from service.games.explaining.help_pages import all_commands, short_help
from service.games.explaining.rule_texts import basics, special_rules
from service.games.loading import LoadedGame
from service.games.models import Channel, LeftBy, LogEntry, Membership
from service.games.play.seats import hand_to_bot

SAYING = RateLimit("say", most=50, per=timedelta(days=1))


def _say(context: CommandContext, words: str) -> None:
    player = context.player
    if player.standing == Membership.DECLINED:
        raise Refusal("no_seat", Message("You have declined this game, so you cannot talk at its table."))
    if player.user:
        expect_unmuted(player.user)
    if len(words) > MAX_SAY_LENGTH:
        raise Refusal("too_long", Message("One `say` holds at most {most} characters. Split it.", most=MAX_SAY_LENGTH))
    if not SAYING.take(player.id):
        raise Refusal(
            "too_much_talk", Message("A seat has {most} `say` lines a day, and you have used them.", most=SAYING.most)
        )
    context.loaded.announce(Said(player.seat, player.name, words), speaker_id=player.user_id)


def _talk(context: CommandContext, switch: str) -> Message:
    context.player.talk_is_on = switch == "on"
    if context.player.talk_is_on:
        return Message(
            "In this game, whatever you write that is no move now goes to the table, less greeting and signature. "
            "`talk off` ends that."
        )
    return Message("In this game, only what you write after `say` now goes to the table.")


def _undo(context: CommandContext) -> Message:
    loaded, seat = context.loaded, context.player.seat
    assert seat is not None
    submission = _last_submission(loaded)
    undone = submission[-moves_to_undo(submission, seat) :]
    assert undone[0].parent is not None
    loaded.go_back_to(loaded.entry(undone[0].parent))
    commands = tuple(entry.line.partition(": ")[2] for entry in undone if entry.line)
    loaded.announce(Undone(seat, commands))
    return Message("You took back {commands}.", commands=CommandText("; ".join(commands)))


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


def _leave(context: CommandContext) -> Message:
    player = context.player
    assert player.seat is not None
    context.loaded.expect_not_over()
    if player.left_by != LeftBy.MODERATOR:
        hand_to_bot(context.loaded, player, LeftBy.CHOICE)
    return Message("A bot plays your seat from now on.")


def _board(context: CommandContext) -> None:
    """It changes nothing: every answer shows the board."""


def _help(context: CommandContext) -> Message:
    """A program has no page beside it that lists the commands, so it gets them too."""
    scenario = context.loaded.scenario
    listed = [*all_commands(scenario), *special_rules(scenario)] if context.channel == Channel.API else []
    return verbatim(Listing([*short_help(context.loaded, context.player), *listed], "lines"))


def _help_all(context: CommandContext) -> Message:
    scenario = context.loaded.scenario
    return verbatim(Listing([*basics(scenario), *special_rules(scenario), *all_commands(scenario)], "lines"))


COMMANDS = (
    Command(SAY, _say),
    Command(TALK, _talk),
    Command(
        Form("undo", "undo", Message("Take back your last moves, if they showed nothing."), "undo"),
        _undo,
        in_lobby=False,
        is_like_a_move=True,
    ),
    Command(
        Form("leave", "leave", Message("Hand your seat to a bot."), "leave", also=("leave game",)),
        _leave,
        in_lobby=False,
        warning=Message(
            "Hand your seat to a bot? You can take it back, unless the host gives it to a substitute first. "
            "If you are the last person at the table, the game ends."
        ),
        confirm_by_mail=True,
    ),
    Command(BOARD, _board, only_shows=True),
    Command(HELP, _help, needs_seat=False, only_shows=True),
    Command(HELP_ALL, _help_all, needs_seat=False, only_shows=True),
)
