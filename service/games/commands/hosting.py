"""What a game's host may do. Each act is announced to the table."""

from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from functools import wraps
from typing import Any

from rules import Refusal
from rules.bots.roster import BEST_BOT
from rules.frame.forms import Form
from rules.language.slots import Context
from rules.state.refusal import counted
from service.accounts.models import User
from service.accounts.users import find_or_make_user, plain_address
from service.base.errors import Failure
from service.base.rate_limits import RateLimit
from service.games.commands.absence import expect_in_play
from service.games.events import HostActed, Lapsed
from service.games.loading import LoadedGame
from service.games.lobby.invitation_limits import allow_invitations
from service.games.lobby.joining import invite, seat_bot
from service.games.models import Membership, Player, Status
from service.games.play.commands import Command, CommandContext
from service.games.play.commit import close
from service.games.play.notifications import write_to
from service.games.play.seats import call_off_substitutes

MOST_TURNS_ADDED = 7  # to one seat in a game, counted in turn limits
NUDGES = RateLimit("nudges", most=3, per=timedelta(days=1))


def _for_the_host(act: Callable[..., str | None]) -> Callable[..., str | None]:
    @wraps(act)
    def checked(context: CommandContext, *args: Any) -> str | None:
        expect_in_play(context.loaded)
        host = context.loaded.host
        if context.player is not host:
            raise Refusal("not_the_host", f"Only the host{f', {host.name},' if host else ''} can do that.")
        try:
            return act(context, *args)
        except Failure as failure:
            raise Refusal(failure.code, failure.message) from None

    return checked


def _announce(context: CommandContext, deed: str) -> None:
    context.loaded.announce(HostActed(context.player.name, deed))


def _guests_missing(loaded: LoadedGame) -> list[Player]:
    if loaded.game.status != Status.LOBBY:
        raise Refusal("lobby_closed", "The game has started.")
    return [player for player in loaded.players if player.standing == Membership.INVITED]


def _start(context: CommandContext) -> None:
    loaded = context.loaded
    if context.player in (missing := _guests_missing(loaded)):
        raise Refusal("not_joined", "Take your own seat first, with `join`.")
    for guest in missing:
        guest.standing = Membership.DECLINED
        loaded.announce(Lapsed(guest.name))
        seat_bot(loaded.game, BEST_BOT)
    for _ in range(loaded.game.open_seats):
        seat_bot(loaded.game, BEST_BOT)
    loaded.game.open_seats = 0
    _announce(context, "gave the empty seats to bots")


def _call_off(context: CommandContext) -> None:
    _guests_missing(context.loaded)
    close(context.loaded, f"{context.player.name} called it off")


def invite_guest(loaded: LoadedGame, inviter: User | None, address: str, replaces: str | None = None) -> Player:
    """With `replaces`, as a substitute for that seat."""
    user = find_or_make_user(address)
    if any(player.user_id == user.id for player in loaded.game.players):
        raise Refusal("invited_twice", f"{user.email} has, or has had, a place at this table.")
    allow_invitations(inviter, [user])
    if replaces:
        call_off_substitutes(loaded, replaces)
    guest = Player(user=user, user_id=user.id, name=user.name, standing=Membership.INVITED, replaces=replaces)
    loaded.game.players.append(guest)
    invite(loaded, guest)
    return guest


def _readdress(context: CommandContext, old: str, new: str) -> str:
    missing = _guests_missing(context.loaded)
    guest = next((guest for guest in missing if guest.user and guest.user.email == plain_address(old)), None)
    if guest is None or guest is context.player:
        raise Refusal("no_such_guest", f"No open invitation went to {old}. Only those can be sent elsewhere.")
    guest.standing = Membership.DECLINED
    invited = invite_guest(context.loaded, context.player.user, new)
    _announce(context, f"sent the invitation of {guest.name} to another address, as {invited.name}")
    return f"The invitation now goes to {new}."


def _substitute(context: CommandContext, address: str, seat: str) -> str:
    player = _seated(context.loaded, seat)
    if player.is_person:
        raise Refusal("seat_is_held", f"{player.name} holds that seat. Only one that a bot plays can be given away.")
    guest = invite_guest(context.loaded, context.player.user, address, replaces=seat)
    _announce(context, f"invited {guest.name} to take over {seat}")
    return f"{address} is invited. The bot plays on until they join."


def _seated(loaded: LoadedGame, seat: str) -> Player:
    if seat not in loaded.state.in_game:
        raise Refusal("no_such_seat", f"{seat.capitalize()} is not in this game.")
    return loaded.player_at(seat)


def _nudge(context: CommandContext, seat: str | None) -> None:
    loaded = context.loaded
    if not loaded.has_started:
        players = _guests_missing(loaded)
    else:
        players = [_seated(loaded, seat)] if seat else [player for player in loaded.people if player.clock.due]
    players = [player for player in players if player.user_id and player is not context.player]
    if not players:
        raise Refusal("nobody_to_nudge", "The game is waiting for nobody else.")
    for player in players:
        if not NUDGES.take(player.id):
            raise Refusal("too_many_requests", f"{player.name} has been nudged {NUDGES.most} times today.")
        write_to(player, "resend")
        _announce(context, f"sent {player.name} their mail again")


def _add_time(context: CommandContext, amount: int, unit: str, seat: str | None) -> None:
    loaded = context.loaded
    unit = unit.removesuffix("s")
    seconds = amount * {"minute": 60, "hour": 3600, "day": 86400}[unit]
    players = [_seated(loaded, seat)] if seat else [player for player in loaded.people if player.clock.due]
    if not players or not amount or any(player.clock.decision is None for player in players):
        raise Refusal("no_clock", "Time can be added only to a seat that has something to decide.")
    for player in players:
        if player.added_seconds + seconds > MOST_TURNS_ADDED * loaded.game.turn_seconds:
            raise Refusal(
                "too_much_time", f"A host can add {MOST_TURNS_ADDED} turn limits to a seat, in the whole game."
            )
        player.added_seconds += seconds
        player.clock = player.clock.extended(seconds)
        _announce(context, f"gave {player.name} {counted(amount, unit)} more")


def _address(words: Sequence[str], at: int, context: Context) -> Iterator[tuple[Any, int]]:
    if "@" in words[at]:
        yield words[at], at + 1


SLOT_READERS = {"address": _address}

_START = Form("start", "start with bots", "Host: give the empty seats to bots, and begin.", "start with bots")
_CALL_OFF = Form("cancel_game", "cancel game", "Host: call off a game that has not started.", "cancel game")
_READDRESS = Form(
    "readdress",
    "readdress {old:address} to {new:address}",
    "Host: send an open invitation to another address.",
    "readdress bob@exmaple.org to bob@example.org",
    also=("correct {old:address} to {new:address}",),
)
_SUBSTITUTE = Form(
    "substitute",
    "substitute {address} for {seat}",
    "Host: offer someone a seat that a bot plays.",
    "substitute eve@example.org for blue",
    also=("substitute {seat} [with] [by] {address}", "invite {address} for {seat}"),
)
_NUDGE = Form("nudge", "nudge [{seat}]", "Host: send whoever is awaited their mail again.", "nudge blue")
_ADD_TIME = Form(
    "add_time",
    "add {amount:number} {unit:days|day|hours|hour|minutes|minute} [to {seat}]",
    "Host: give whoever is awaited more time.",
    "add 2 days to blue",
    also=("add {amount:number} {unit:days|day|hours|hour|minutes|minute} for {seat}",),
)

COMMANDS = (
    Command(_START, _for_the_host(_start)),
    Command(_CALL_OFF, _for_the_host(_call_off)),
    Command(_READDRESS, _for_the_host(_readdress)),
    Command(_SUBSTITUTE, _for_the_host(_substitute), in_lobby=False),
    Command(_NUDGE, _for_the_host(_nudge)),
    Command(_ADD_TIME, _for_the_host(_add_time), in_lobby=False),
)
