"""Lobbies that do not fill."""

from rules.state.message import Message
from service.base.runtime import now
from service.delivery.mail_types import Note, QuickReply
from service.games.events import Lapsed
from service.games.loading import LoadedGame
from service.games.lobby.joining import missing_from, withdraw
from service.games.models import Membership, Status
from service.games.play.commit import LOBBY_CLOSES_AFTER, LOBBY_REMINDER_AFTER
from service.games.play.notifications import write_to
from service.games.play.status import close
from service.games.reachability import HOW_TO_READDRESS


def lapse_invitations(loaded: LoadedGame) -> None:
    """Go on without the guests whom mail has not reached in time."""
    for player in loaded.game.players:
        if player.lapses_at and player.lapses_at <= now():
            player.lapses_at = None
            if loaded.game.status == Status.LOBBY and player.standing == Membership.INVITED:
                withdraw(loaded, player, Lapsed)


def watch_lobby(loaded: LoadedGame) -> None:
    game, host = loaded.game, loaded.host
    age = now() - game.created_at
    game.due_at = None  # this alarm is answered, and saving the game sets the next
    if age >= LOBBY_CLOSES_AFTER:
        close(loaded, Message("its seats did not fill in {time}", time=LOBBY_CLOSES_AFTER))
    elif age >= LOBBY_REMINDER_AFTER and host and host.standing == Membership.JOINED:
        write_to(host, _still_waiting(loaded))


def _still_waiting(loaded: LoadedGame) -> Note:
    missing = missing_from(loaded)
    return Note(
        "notice",
        Message("Still waiting for {missing} ({game})", missing=missing, game=loaded.game.title),
        (
            Message("Your game is still waiting for {missing}.", missing=missing),
            HOW_TO_READDRESS,
        ),
        (
            QuickReply("nudge", Message("to send the invitations again")),
            QuickReply("start with bots", Message("to give the empty seats to bots")),
            QuickReply("cancel game", Message("to call it off")),
        ),
    )
