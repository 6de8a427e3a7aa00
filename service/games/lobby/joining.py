"""Filling a game's seats: inviting, joining and declining."""

from datetime import timedelta

from sqlalchemy import select

from rules import Refusal
from rules.frame.forms import Form
from rules.language.words import without_invisibles
from service.base.database import db, transactional
from service.base.runtime import now
from service.base.tokens import random_name
from service.delivery.suppressions import suppression_of
from service.games.events import Declined, Joined, Lapsed, Unreachable
from service.games.loading import LoadedGame, load_for_player
from service.games.models import Game, Membership, Player, Status
from service.games.play.commands import Command, CommandContext
from service.games.play.commit import close, commit_game
from service.games.play.notifications import write_to
from service.games.play.seats import seat_substitute, starting_orders

MAX_ENTROPY_LENGTH = 300

_BOT_NAMES = ("Albatross", "Cormorant", "Gannet", "Kittiwake", "Petrel", "Skua")


def invite(loaded: LoadedGame, player: Player) -> None:
    assert player.user is not None
    if suppression_of(player.user.email):
        note_unreachable(loaded, player)
    else:
        write_to(player, "invite")


def note_unreachable(loaded: LoadedGame, player: Player) -> None:
    """Tell the table. A guest has the time of one turn to join in some other way."""
    loaded.announce(Unreachable(player.name))
    if player.standing == Membership.INVITED:
        player.lapses_at = now() + timedelta(seconds=loaded.game.turn_seconds)
    for other in loaded.people:
        if other is not player and other.standing == Membership.JOINED:
            write_to(other, "notice")


def lapse_invitations() -> None:
    overdue = select(Player.game_id, Player.user_id).where(Player.lapses_at <= now()).limit(50)
    for game_id, user_id in db.session.execute(overdue).all():
        assert user_id is not None
        _lapse(game_id, user_id)


@transactional
def _lapse(game_id: str, user_id: int) -> None:
    loaded, player = load_for_player(game_id, user_id, lock=True)
    is_due, player.lapses_at = player.lapses_at is not None, None
    if is_due and loaded.game.status == Status.LOBBY and player.standing == Membership.INVITED:
        withdraw(loaded, player, Lapsed)
        commit_game(loaded)


def withdraw(loaded: LoadedGame, player: Player, event: type[Declined | Lapsed] = Declined) -> None:
    if player.standing != Membership.DECLINED:
        player.standing = Membership.DECLINED
        loaded.announce(event(player.name))
    if not loaded.people or len(loaded.players) + loaded.game.open_seats < loaded.scenario.players[0]:
        close(loaded, "too few players are left")


def seat_bot(game: Game, bot: str) -> None:
    name = f"{_BOT_NAMES[sum(player.user_id is None for player in game.players)]} bot"
    game.players.append(Player(bot=bot, name=name, standing=Membership.JOINED, contribution=name))


def take_seat(loaded: LoadedGame, player: Player, entropy: str | None) -> None:
    assert player.user is not None
    player.standing, player.name = Membership.JOINED, player.user.name
    player.book = starting_orders(loaded.game)
    player.contribution = without_invisibles(entropy or "")[:MAX_ENTROPY_LENGTH] or random_name(16)
    loaded.announce(Joined(player.name))


def _join(context: CommandContext) -> str | None:
    if context.player.standing == Membership.JOINED:
        return "You have your seat already."
    if _is_wanted_as_substitute(context):
        if context.player.user_id in context.loaded.game.hands_seen_by:
            raise Refusal("hands_seen", "You have seen this game's hands as a moderator, so you cannot play in it.")
        seat_substitute(context.loaded, context.player)
        return f"You now play {context.player.seat}. Here is how things stand."
    _expect_lobby(context.loaded)
    loaded = context.loaded
    if (
        context.player.standing == Membership.DECLINED
        and len(loaded.players) + loaded.game.open_seats >= loaded.scenario.players[1]
    ):
        raise Refusal("lobby_closed", "Your seat has gone to someone else.")
    take_seat(context.loaded, context.player, context.entropy)
    return None


def _is_wanted_as_substitute(context: CommandContext) -> bool:
    player = context.player
    return bool(player.replaces) and player.standing == Membership.INVITED and not context.loaded.game.is_over


def _decline(context: CommandContext) -> str:
    if _is_wanted_as_substitute(context):
        context.player.standing = Membership.DECLINED
        context.loaded.announce(Declined(context.player.name))
        return "You have declined, and will hear no more of this game."
    _expect_lobby(context.loaded)
    withdraw(context.loaded, context.player)
    return "You have declined, and will hear no more of this game."


def _expect_lobby(loaded: LoadedGame) -> None:
    if loaded.game.status != Status.LOBBY:
        why = "is over" if loaded.game.is_over else "has started. A player who wants to go writes `leave`"
        raise Refusal("lobby_closed", f"The game {why}.")


JOIN = Form("join", "join", "Take the seat that you were invited to.", "join", also=("yes [join]", "join game"))
NO = Form("no", "no", "Decline an invitation.", "no")

COMMANDS = (Command(JOIN, _join, needs_seat=False), Command(NO, _decline, needs_seat=False))
