"""Lobbies that do not fill."""

from rules.state.refusal import counted, listing
from service.base.runtime import now
from service.games.loading import LoadedGame
from service.games.models import Membership
from service.games.play.commit import LOBBY_CLOSES_AFTER, LOBBY_REMINDER_AFTER, close
from service.games.play.notifications import write_to


def watch_lobby(loaded: LoadedGame) -> None:
    game, host = loaded.game, loaded.host
    age = now() - game.created_at
    if age >= LOBBY_CLOSES_AFTER:
        close(loaded, f"its seats did not fill in {LOBBY_CLOSES_AFTER.days} days")
    elif age >= LOBBY_REMINDER_AFTER and host and host.standing == Membership.JOINED:
        missing = [player.name for player in loaded.players if player.standing == Membership.INVITED]
        missing += [counted(game.open_seats, "more player")] if game.open_seats else []
        write_to(
            host,
            "notice",
            subject=f"Still waiting for {listing(missing)} ({game.title})",
            paragraphs=[
                f"Your game is still waiting for {listing(missing)}.",
                "If an address was wrong, write `readdress old@example.org to new@example.org`.",
            ],
            replies=[
                ("nudge", "to send the invitations again"),
                ("start with bots", "to give the empty seats to bots"),
                ("cancel game", "to call it off"),
            ],
        )
