"""What a game's host may do. Each act is announced to the table."""

from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from functools import wraps
from typing import Any

from rules import Refusal
from rules.bots.roster import BEST_BOT
from rules.frame.forms import Form
from rules.language.slots import Context
from rules.state.message import Message, colour, in_context
from service.base.addresses import plain_address
from service.games.command_set import Command, CommandContext
from service.games.events import HostActed, Lapsed
from service.games.loading import LoadedGame
from service.games.lobby.joining import invite_guest, seat_bot
from service.games.models import LeftBy, Membership, Player, Status
from service.games.play.status import close
from service.games.play.waiting_players import add_time, awaited_people, nudge

_UNITS = {"minute": timedelta(minutes=1), "hour": timedelta(hours=1), "day": timedelta(days=1)}


def _for_the_host(act: Callable[..., Message | None]) -> Callable[..., Message | None]:
    @wraps(act)
    def checked(context: CommandContext, *args: Any) -> Message | None:
        context.loaded.expect_not_over()
        host = context.loaded.host
        if host is None:
            raise Refusal("not_the_host", Message("Only the host can do that."))
        if context.player is not host:
            raise Refusal("not_the_host", Message("Only the host, {name}, can do that.", name=host.name))
        return act(context, *args)

    return checked


def _announce(context: CommandContext, *deeds: Message) -> None:
    for deed in deeds:
        context.loaded.announce(HostActed(context.player.name, deed))


def _guests_missing(loaded: LoadedGame) -> list[Player]:
    if loaded.game.status != Status.LOBBY:
        raise Refusal("lobby_closed", Message("The game has started."))
    return [player for player in loaded.players if player.standing == Membership.INVITED]


def _start(context: CommandContext) -> None:
    loaded = context.loaded
    if context.player in (missing := _guests_missing(loaded)):
        raise Refusal("not_joined", Message("Take your own seat first, with `join`."))
    for guest in missing:
        guest.standing = Membership.DECLINED
        loaded.announce(Lapsed(guest.name))
        seat_bot(loaded.game, BEST_BOT)
    for _ in range(loaded.game.open_seats):
        seat_bot(loaded.game, BEST_BOT)
    loaded.game.open_seats = 0
    _announce(context, in_context("deed", "gave the empty seats to bots"))


def _call_off(context: CommandContext) -> None:
    _guests_missing(context.loaded)
    close(context.loaded, Message("{name} called it off", name=context.player.name))


def _readdress(context: CommandContext, old: str, new: str) -> Message:
    missing = _guests_missing(context.loaded)
    guest = next((guest for guest in missing if guest.user and guest.user.email == plain_address(old)), None)
    if guest is None or guest is context.player:
        raise Refusal(
            "no_such_guest",
            Message("No open invitation went to {address}. Only those can be sent elsewhere.", address=old),
        )
    guest.standing, guest.left_by = Membership.DECLINED, LeftBy.HOST
    invited = invite_guest(context.loaded, context.player.user, new)
    _announce(
        context,
        in_context(
            "deed", "sent the invitation of {old} to another address, as {new}", old=guest.name, new=invited.name
        ),
    )
    return Message("The invitation now goes to {address}.", address=new)


def _substitute(context: CommandContext, address: str, seat: str) -> Message:
    player = context.loaded.player_in_game(seat)
    if player.is_person:
        raise Refusal(
            "seat_is_held",
            Message("{name} holds that seat. Only one that a bot plays can be given away.", name=player.name),
        )
    guest = invite_guest(context.loaded, context.player.user, address, replaces=seat)
    _announce(context, in_context("deed", "invited {name} to take over {colour}", name=guest.name, colour=colour(seat)))
    return Message("{address} is invited. The bot plays on until they join.", address=address)


def _nudge(context: CommandContext, seat: str | None) -> None:
    loaded = context.loaded
    players = [loaded.player_in_game(seat)] if seat and loaded.has_started else awaited_people(loaded)
    _announce(context, *nudge([player for player in players if player is not context.player], by_a_player=True))


def _add_time(context: CommandContext, amount: int, unit: str, seat: str | None) -> None:
    loaded = context.loaded
    players = [loaded.player_in_game(seat)] if seat else [player for player in loaded.people if player.clock.due]
    _announce(context, *add_time(players, amount * _UNITS[unit.removesuffix("s")], by_a_player=True))


def _address(words: Sequence[str], at: int, context: Context) -> Iterator[tuple[Any, int]]:
    if "@" in words[at]:
        yield words[at], at + 1


SLOT_READERS = {"address": _address}

_START = Form("start", "start with bots", Message("Host: give the empty seats to bots, and begin."), "start with bots")
_CALL_OFF = Form("cancel_game", "cancel game", Message("Host: call off a game that has not started."), "cancel game")
_READDRESS = Form(
    "readdress",
    "readdress {old:address} to {new:address}",
    Message("Host: send an open invitation to another address."),
    "readdress bob@exmaple.org to bob@example.org",
    also=("correct {old:address} to {new:address}",),
)
_SUBSTITUTE = Form(
    "substitute",
    "substitute {address} for {seat}",
    Message("Host: offer someone a seat that a bot plays."),
    "substitute eve@example.org for blue",
    also=("substitute {seat} [with] [by] {address}", "invite {address} for {seat}"),
)
_NUDGE = Form("nudge", "nudge [{seat}]", Message("Host: send whoever is awaited their mail again."), "nudge blue")
_ADD_TIME = Form(
    "add_time",
    "add {amount:number} {unit:days|day|hours|hour|minutes|minute} [to {seat}]",
    Message("Host: give whoever is awaited more time."),
    "add 2 days to blue",
    also=("add {amount:number} {unit:days|day|hours|hour|minutes|minute} for {seat}",),
)

COMMANDS = (
    Command(_START, _for_the_host(_start)),
    Command(_CALL_OFF, _for_the_host(_call_off), warning=Message("Call off this game for everyone?")),
    Command(_READDRESS, _for_the_host(_readdress)),
    Command(_SUBSTITUTE, _for_the_host(_substitute), in_lobby=False),
    Command(_NUDGE, _for_the_host(_nudge)),
    Command(_ADD_TIME, _for_the_host(_add_time), in_lobby=False),
)
