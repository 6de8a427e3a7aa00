"""The frame of every act on a game: lock it, announce the deed, let play follow up, and write the audit entry."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rules.state.message import Message, verbatim
from service.delivery.mail_types import Note, Update
from service.games.events import ModeratorActed
from service.games.loading import LoadedGame
from service.games.models import Membership, Player
from service.games.play.commit import changing_game
from service.games.play.notifications import write_to
from service.moderation.permissions import ModeratorAction, own_game, plays_in


class Intervention:
    """A moderator at one table."""

    def __init__(self, act: ModeratorAction, loaded: LoadedGame) -> None:
        self.act = act
        self.loaded = loaded
        self.game = loaded.game
        self.is_own = plays_in(act.moderator.id, loaded.game)
        self.concerned: Player | None = None
        self.deeds: list[str] = []

    def seated(self, seat: str) -> Player:
        self.concerned = self.loaded.player_in_game(seat)
        return self.concerned

    def announce(self, deed: Message | str, reason: str | None = None) -> None:
        self.deeds.append(str(deed))
        self.loaded.announce(
            ModeratorActed(self.act.moderator.name, verbatim(deed), verbatim(reason or self.act.reason), self.is_own)
        )

    def has_another_person(self, player: Player) -> bool:
        """Without one, a bot in this seat would close the game."""
        return any(other is not player for other in self.loaded.people_in_game)


@contextmanager
def intervening(
    act: ModeratorAction, name: str, game_id: str, *, even_own: bool = False, even_over: bool = False
) -> Iterator[Intervention]:
    """If nothing is announced, nothing is recorded."""
    with changing_game(game_id) as loaded:
        intervention = Intervention(act, loaded)
        if intervention.is_own and not even_own:
            raise own_game()
        if not even_over:
            loaded.expect_not_over()
        before = _facts(loaded)
        yield intervention
        if not intervention.deeds:
            return
        _tell_the_table(intervention)
    after = _facts(intervention.loaded)
    changed = [key for key in before | after if before.get(key) != after.get(key)]
    act.record(
        name,
        "; ".join(intervention.deeds),
        {key: before.get(key) for key in changed},
        {key: after.get(key) for key in changed},
        game_id=game_id,
        user_id=intervention.concerned.user_id if intervention.concerned else None,
    )


def _tell_the_table(intervention: Intervention) -> None:
    """At once, whatever the limit on chatter. If the game has ended, its result tells them."""
    if intervention.game.is_over:
        return
    for player in intervention.loaded.players:
        if player.is_person and player.standing == Membership.JOINED:
            write_to(player, Update("notice"))
        elif player.bot and player is intervention.concerned:
            paragraphs = [f"A moderator {intervention.deeds[0]}.", f"The reason: {intervention.act.reason}"]
            write_to(
                player,
                Note(
                    "notice", verbatim(f"About your seat ({intervention.game.title})"), tuple(map(verbatim, paragraphs))
                ),
            )


def _facts(loaded: LoadedGame) -> dict[str, Any]:
    """Public ones only, since a moderator who plays can read the audit log."""
    facts: dict[str, Any] = {"status": loaded.game.status, "last event": loaded.game.last_seq}
    if loaded.has_started:
        facts |= {"turn": loaded.state.turn, "last move": loaded.game.head, "winner": loaded.state.winner}
    for player in loaded.game.players:
        who = player.seat or player.name
        facts |= {
            f"{who} standing": player.standing,
            f"{who} bot": player.bot,
            f"{who} deadline": player.deadline and player.deadline.isoformat(),
            f"{who} reserve": player.clock.reserve,
            f"{who} strikes": player.strikes,
            f"{who} time-outs": player.timeouts,
        }
    return facts
