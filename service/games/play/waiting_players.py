"""Giving the people whom a game waits for more time, or their mail again. Hosts and moderators both do it here."""

from collections.abc import Sequence
from datetime import timedelta

from rules.state.message import Listing, Message, in_context
from service.base.errors import Conflict, Invalid
from service.base.rate_limits import RateLimit
from service.delivery.mail_types import Resend
from service.delivery.suppressions import suppression_of
from service.games.loading import LoadedGame
from service.games.models import Membership, Player
from service.games.play.notifications import write_to
from service.games.play.seats import expect_uncontested

MOST_TURNS_ADDED = 7  # by those who play, to one seat in a game, counted in turn limits
NUDGES = RateLimit("nudges", most=3, per=timedelta(days=1))


def awaited_people(loaded: LoadedGame) -> list[Player]:
    return [player for player in loaded.people if player.clock.due or player.standing == Membership.INVITED]


def can_get_time(player: Player) -> bool:
    return player.clock.decision is not None and not player.clock.has_run_out


def is_within_cap(player: Player, more: timedelta) -> bool:
    if player.game.is_contested:
        return False
    return player.added_seconds + more.total_seconds() <= MOST_TURNS_ADDED * player.game.turn_seconds


def add_time(players: Sequence[Player], more: timedelta, *, by_a_player: bool) -> list[Message]:
    """Returns what to announce."""
    if not (players and more and all(map(can_get_time, players))):
        raise Conflict("no_clock", Message("Time can be added only to a seat that has something to decide."))
    if by_a_player:
        expect_uncontested(players[0].game)
    for player in players:
        if by_a_player and not is_within_cap(player, more):
            cap = Message("A host can add {most} turn limits to a seat, in the whole game.", most=MOST_TURNS_ADDED)
            raise Conflict("too_much_time", cap)
        player.added_seconds += more.total_seconds() if by_a_player else 0
        player.clock = player.clock.extended(more.total_seconds())
    return [in_context("deed", "gave {name} {time} more", name=player.name, time=more) for player in players]


def nudge(players: Sequence[Player], *, by_a_player: bool) -> list[Message]:
    """Returns what to announce."""
    people = [player for player in players if player.user]
    if not people:
        raise Conflict("nobody_to_nudge", Message("The game is waiting for nobody else."))
    reachable = [player for player in people if player.user and not suppression_of(player.user.email)]
    if not reachable:
        names = Listing(player.name for player in people)
        raise Conflict("mail_stopped", Message("Mail to {names} is stopped, so nothing can be sent.", names=names))
    for player in reachable:
        if by_a_player and not NUDGES.take(player.id):
            enough = Message("{name} has been nudged {most} times today.", name=player.name, most=NUDGES.most)
            raise Invalid("too_many_requests", enough)
        write_to(player, Resend())
    return [in_context("deed", "sent {name} their mail again", name=player.name) for player in reachable]
