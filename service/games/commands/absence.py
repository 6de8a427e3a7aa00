"""Days away, a pause by agreement, and coming back."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from rules import Refusal
from rules.frame.forms import Form
from rules.state.message import Listing, Message
from service.base.runtime import now
from service.games.command_set import Command, CommandContext
from service.games.commands.dates import read_date
from service.games.events import Away, Back, PauseWanted
from service.games.models import LeftBy, Membership, PausedBy, Player, Status
from service.games.play.clock_updates import terms_of, with_days_away
from service.games.play.seats import expect_uncontested, give_back
from service.games.play.status import pause, resume

_DAY = 24 * 3600


def _away(context: CommandContext, day: str) -> Message:
    loaded, player = context.loaded, context.player
    loaded.expect_not_over()
    assert player.user is not None
    if player.standing != Membership.JOINED:
        raise Refusal("not_joined", Message("Take your own seat first, with `join`."))
    if player.bot:
        raise Refusal("seat_left", Message("A bot plays your seat, so your clock does not run."))
    until = datetime.combine(date.fromisoformat(day), time(), ZoneInfo(player.user.timezone or "UTC"))
    if until <= now():
        raise Refusal(
            "bad_date", Message("{day} has begun already. Name the day on which you are back.", day=until.date())
        )
    _set_away(player, None)
    left = loaded.game.away_days * _DAY - player.away_seconds
    if (until - now()).total_seconds() > left:
        raise Refusal(
            "too_long_away",
            Message(
                "You have {left:.1f} of this game's {days} days away left.",
                left=left / _DAY,
                days=loaded.game.away_days,
            ),
        )
    _set_away(player, until)
    if player.seat:  # in the lobby, the table is told when the game starts
        loaded.announce(Away(player.seat, day))
    return Message("Your clock stands still until {day}. Write `back` if you return sooner.", day=until.date())


def _set_away(player: Player, until: datetime | None) -> None:
    """The allowance is charged in advance, and what is not used is given back."""
    player.away_seconds += _seconds_until(until) - _seconds_until(player.away_until)
    player.away_until = until
    was_running = player.clock.due is not None
    clock = player.clock.under(with_days_away(player.clock.calendar, player), now())
    player.clock = clock.running(terms_of(player.game), now()) if was_running else clock


def _seconds_until(instant: datetime | None) -> float:
    return max(instant - now(), timedelta()).total_seconds() if instant else 0


def _back(context: CommandContext) -> Message:
    loaded, player = context.loaded, context.player
    loaded.expect_not_over()
    if player.left_by == LeftBy.MODERATOR:
        raise Refusal(
            "seat_left", Message("A moderator gave this seat to a bot, and only a moderator can give it back.")
        )
    if player.bot:
        give_back(loaded, player)
    elif player.is_away(now()):
        _set_away(player, None)
        if player.seat:
            loaded.announce(Back(player.seat))
    return Message("Welcome back.")


def _pause(context: CommandContext) -> Message:
    loaded, player = context.loaded, context.player
    loaded.expect_not_over()
    assert player.seat is not None
    if len(loaded.people_in_game) == 1:
        expect_uncontested(loaded.game)  # nobody would be there to end the pause
    if loaded.game.status == Status.PAUSED or player.bot:
        raise Refusal(
            "cannot_pause", Message("A bot plays your seat.") if player.bot else Message("The game is paused already.")
        )
    if not player.wants_pause(now()):
        player.wants_pause_at = now()
        loaded.announce(PauseWanted(player.seat))
    playing = loaded.people_in_game
    if undecided := [other.name for other in playing if not other.wants_pause(now()) and not other.is_away(now())]:
        return Message(
            "The game pauses once everyone has written `pause`. Still to agree: {names}.",
            names=Listing(undecided, "commas"),
        )
    pause(loaded, PausedBy.AGREEMENT, Message("everyone agreed. Any seat can end that with `unpause`"))
    return Message("The game is paused.")


def _unpause(context: CommandContext) -> Message:
    loaded, player = context.loaded, context.player
    if loaded.game.status != Status.PAUSED:
        player.wants_pause_at = None
        return Message("The game is not paused, and you do not ask for a pause.")
    if loaded.game.paused_by != PausedBy.AGREEMENT:
        raise Refusal("cannot_resume", Message("This pause is not the players', so only a moderator can end it."))
    resume(loaded, player.name)
    return Message("The game goes on, and each clock has the time that it had.")


SLOT_READERS = {"date": read_date}

COMMANDS = (
    Command(
        Form(
            "away",
            "away until {date}",
            Message("Stop your clock until that day."),
            "away until 2027-01-05",
            ("away till {date}",),
        ),
        _away,
    ),
    Command(
        Form("back", "back", Message("End your days away, or take your seat back from a bot."), "back"),
        _back,
    ),
    Command(
        Form("pause", "pause", Message("Ask for a pause. It begins when all have."), "pause", ("pause game",)),
        _pause,
        in_lobby=False,
    ),
    Command(
        Form("unpause", "unpause", Message("End an agreed pause."), "unpause", ("resume game",)),
        _unpause,
        in_lobby=False,
    ),
)
