"""Filling a game's seats: inviting, joining and declining."""

from datetime import timedelta

from rules import Refusal
from rules.language.words import without_invisibles
from rules.state.message import Listing, Message, colour, in_context, plural
from service.accounts.language_choice import assume_language
from service.accounts.models import User
from service.accounts.users import find_or_make_user
from service.base.database import db
from service.base.errors import Conflict
from service.base.runtime import now
from service.base.tokens import random_name
from service.delivery.mail_types import Invitation, Update
from service.delivery.suppressions import suppression_of
from service.games.command_set import JOIN, NO, Command, CommandContext
from service.games.events import Declined, Joined, Lapsed, Unreachable
from service.games.loading import LoadedGame
from service.games.lobby.invitation_limits import allow_invitations
from service.games.models import Game, LeftBy, Membership, Player, Status
from service.games.play.notifications import write_to
from service.games.play.seats import call_off_substitutes, expect_uncontested, seat_substitute, starting_orders
from service.games.play.status import close
from service.games.seat_names import name_for

MAX_ENTROPY_LENGTH = 300

_BOT_NAMES = (
    # Translators: the bots are sea birds. Put the bird first, in one word, since players type it.
    in_context("name of a bot", "Albatross bot"),
    in_context("name of a bot", "Cormorant bot"),
    in_context("name of a bot", "Gannet bot"),
    in_context("name of a bot", "Kittiwake bot"),
    in_context("name of a bot", "Petrel bot"),
    in_context("name of a bot", "Skua bot"),
)


def invite(loaded: LoadedGame, player: Player) -> None:
    assert player.user is not None
    if suppression_of(player.user.email):
        note_unreachable(loaded, player)
    else:
        write_to(player, Invitation())


def invite_guest(loaded: LoadedGame, inviter: User | None, address: str, replaces: str | None = None) -> Player:
    """With `replaces`, as a substitute for that seat."""
    if replaces and inviter:
        expect_uncontested(loaded.game)
    user = find_or_make_user(address)
    if any(player.user_id == user.id for player in loaded.game.players):
        raise Conflict(
            "invited_twice", Message("{address} has, or has had, a place at this table.", address=user.email)
        )
    allow_invitations(inviter, [user])
    assume_language(user, inviter.language if inviter else None)
    if replaces:
        call_off_substitutes(loaded, replaces)
    guest = Player(user=user, user_id=user.id, name=user.name, standing=Membership.INVITED, replaces=replaces)
    loaded.game.players.append(guest)
    invite(loaded, guest)
    return guest


def note_unreachable(loaded: LoadedGame, player: Player) -> None:
    """Tell the table. A guest has the time of one turn to join in some other way."""
    loaded.announce(Unreachable(player.name))
    if player.standing == Membership.INVITED:
        player.lapses_at = now() + timedelta(seconds=loaded.game.turn_seconds)
    for other in loaded.people:
        if other is not player and other.standing == Membership.JOINED:
            write_to(other, Update("notice"))


def withdraw(loaded: LoadedGame, player: Player, event: type[Declined | Lapsed] = Declined) -> None:
    if player.standing != Membership.DECLINED:
        player.standing = Membership.DECLINED
        loaded.announce(event(player.name))
    if not loaded.people or len(loaded.players) + loaded.game.open_seats < loaded.scenario.players[0]:
        close(loaded, Message("too few players are left"))


def missing_from(loaded: LoadedGame) -> Listing:
    """Whom a lobby still waits for."""
    guests = [player.name for player in loaded.players if player.standing == Membership.INVITED]
    seats = loaded.game.open_seats
    return Listing([*guests, plural("{count} more player", "{count} more players", seats)] if seats else guests)


def seat_bot(game: Game, bot: str) -> None:
    """The whole table must know a bot by one name, so it is given once, in the host's language."""
    host = db.session.get_one(User, game.host_id)
    name = host.wording().text(_BOT_NAMES[sum(player.user_id is None for player in game.players)])
    game.players.append(Player(bot=bot, name=name, standing=Membership.JOINED, contribution=name))


def take_seat(loaded: LoadedGame, player: Player, entropy: str | None) -> None:
    assert player.user is not None
    player.standing, player.name, player.left_by = Membership.JOINED, name_for(player), None
    player.book = starting_orders(loaded.game.pace)
    player.contribution = without_invisibles(entropy or "")[:MAX_ENTROPY_LENGTH] or random_name(16)
    loaded.announce(Joined(player.name))


def _join(context: CommandContext) -> Message | None:
    if context.player.standing == Membership.JOINED:
        return Message("You have your seat already.")
    if _is_wanted_as_substitute(context):
        if context.player.user_id in context.loaded.game.hands_seen_by:
            raise Refusal(
                "hands_seen", Message("You have seen this game's hands as a moderator, so you cannot play in it.")
            )
        context.player.name = name_for(context.player)
        seat_substitute(context.loaded, context.player)
        return Message("You now play {colour}. Here is how things stand.", colour=colour(context.player.seat or ""))
    _expect_lobby(context.loaded)
    loaded = context.loaded
    is_full = len(loaded.players) + loaded.game.open_seats >= loaded.scenario.players[1]
    if context.player.standing == Membership.DECLINED and (is_full or context.player.left_by == LeftBy.HOST):
        raise Refusal("lobby_closed", Message("Your seat has gone to someone else."))
    take_seat(context.loaded, context.player, context.entropy)
    return None


def _is_wanted_as_substitute(context: CommandContext) -> bool:
    player = context.player
    return bool(player.replaces) and player.standing == Membership.INVITED and not context.loaded.game.is_over


def _decline(context: CommandContext) -> Message:
    if _is_wanted_as_substitute(context):
        context.player.standing = Membership.DECLINED
        context.loaded.announce(Declined(context.player.name))
        return Message("You have declined, and will hear no more of this game.")
    _expect_lobby(context.loaded)
    withdraw(context.loaded, context.player)
    return Message("You have declined, and will hear no more of this game.")


def _expect_lobby(loaded: LoadedGame) -> None:
    if loaded.game.is_over:
        raise Refusal("lobby_closed", Message("The game is over."))
    if loaded.game.status != Status.LOBBY:
        raise Refusal("lobby_closed", Message("The game has started. A player who wants to go writes `leave`."))


COMMANDS = (Command(JOIN, _join, needs_seat=False), Command(NO, _decline, needs_seat=False))
