"""Filling a game's seats: inviting, joining and declining."""

from datetime import timedelta

from sqlalchemy import select

from rules import Refusal
from rules.frame.forms import Form
from rules.language.words import without_invisibles
from service.base.database import db, transactional
from service.base.mail_stops import stop_on
from service.base.runtime import now
from service.base.tokens import random_name
from service.games.announcements import Declined, Joined, Lapsed, Unreachable
from service.games.commands import Command, Sitting
from service.games.follow_up import close, follow_up
from service.games.match import Match, open_match
from service.games.models import Game, Player, Standing, Status
from service.games.notices import write_to
from service.games.seats import seat_substitute, starting_orders

MAX_ENTROPY_LENGTH = 300

_BOT_NAMES = ("Albatross", "Cormorant", "Gannet", "Kittiwake", "Petrel", "Skua")


def invite(match: Match, player: Player) -> None:
    assert player.user is not None
    if stop_on(player.user.email):
        note_unreachable(match, player)
    else:
        write_to(player, "invite")


def note_unreachable(match: Match, player: Player) -> None:
    """Tell the table. A guest has the time of one turn to join in some other way."""
    match.announce(Unreachable(player.name))
    if player.standing == Standing.INVITED:
        player.lapses_at = now() + timedelta(seconds=match.game.turn_seconds)
    for other in match.people:
        if other is not player and other.standing == Standing.JOINED:
            write_to(other, "notice")


def lapse_invitations() -> None:
    overdue = select(Player.game_id, Player.user_id).where(Player.lapses_at <= now()).limit(50)
    for game_id, user_id in db.session.execute(overdue).all():
        assert user_id is not None
        _lapse(game_id, user_id)


@transactional
def _lapse(game_id: str, user_id: int) -> None:
    match, player = open_match(game_id, user_id, lock=True)
    is_due, player.lapses_at = player.lapses_at is not None, None
    if is_due and match.game.status == Status.LOBBY and player.standing == Standing.INVITED:
        withdraw(match, player, Lapsed)
        follow_up(match)


def withdraw(match: Match, player: Player, event: type[Declined | Lapsed] = Declined) -> None:
    if player.standing != Standing.DECLINED:
        player.standing = Standing.DECLINED
        match.announce(event(player.name))
    if not match.people or len(match.players) + match.game.open_seats < match.scenario.players[0]:
        close(match, "too few players are left")


def seat_bot(game: Game, bot: str) -> None:
    name = f"{_BOT_NAMES[sum(player.user_id is None for player in game.players)]} bot"
    game.players.append(Player(bot=bot, name=name, standing=Standing.JOINED, contribution=name))


def take_seat(match: Match, player: Player, entropy: str | None) -> None:
    assert player.user is not None
    player.standing, player.name = Standing.JOINED, player.user.name
    player.book = starting_orders(match.game)
    player.contribution = without_invisibles(entropy or "")[:MAX_ENTROPY_LENGTH] or random_name(16)
    match.announce(Joined(player.name))


def _join(sitting: Sitting) -> str | None:
    if sitting.player.standing == Standing.JOINED:
        return "You have your seat already."
    if _is_wanted_as_substitute(sitting):
        if sitting.player.user_id in sitting.match.game.hands_seen_by:
            raise Refusal("hands_seen", "You have seen this game's hands as a moderator, so you cannot play in it.")
        seat_substitute(sitting.match, sitting.player)
        return f"You now play {sitting.player.seat}. Here is how things stand."
    _expect_lobby(sitting.match)
    match = sitting.match
    if (
        sitting.player.standing == Standing.DECLINED
        and len(match.players) + match.game.open_seats >= match.scenario.players[1]
    ):
        raise Refusal("lobby_closed", "Your seat has gone to someone else.")
    take_seat(sitting.match, sitting.player, sitting.entropy)
    return None


def _is_wanted_as_substitute(sitting: Sitting) -> bool:
    player = sitting.player
    return bool(player.replaces) and player.standing == Standing.INVITED and not sitting.match.game.is_over


def _decline(sitting: Sitting) -> str:
    if _is_wanted_as_substitute(sitting):
        sitting.player.standing = Standing.DECLINED
        sitting.match.announce(Declined(sitting.player.name))
        return "You have declined, and will hear no more of this game."
    _expect_lobby(sitting.match)
    withdraw(sitting.match, sitting.player)
    return "You have declined, and will hear no more of this game."


def _expect_lobby(match: Match) -> None:
    if match.game.status != Status.LOBBY:
        why = "is over" if match.game.is_over else "has started. A player who wants to go writes `leave`"
        raise Refusal("lobby_closed", f"The game {why}.")


JOIN = Form("join", "join", "Take the seat that you were invited to.", "join", also=("yes [join]", "join game"))
NO = Form("no", "no", "Decline an invitation.", "no")

COMMANDS = (Command(JOIN, _join, needs_seat=False), Command(NO, _decline, needs_seat=False))
