"""The frame of every act on a game: lock it, announce the deed, let play follow up, and write the audit entry."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rules import Refusal
from service.base.errors import Conflict, NotFound
from service.games.events import ModeratorActed
from service.games.loading import LoadedGame, find_game
from service.games.models import Membership, Player
from service.games.play.commit import commit_game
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
        self.expect_started()
        if seat not in self.loaded.state.in_game:
            raise NotFound("no_such_seat", "No such seat is in this game.")
        self.concerned = self.loaded.player_at(seat)
        return self.concerned

    def expect_started(self) -> None:
        if not self.loaded.has_started:
            raise Conflict("not_started", "The game has not started.")

    def announce(self, deed: str, reason: str | None = None) -> None:
        self.deeds.append(deed)
        self.loaded.announce(ModeratorActed(self.act.moderator.name, deed, reason or self.act.reason, self.is_own))

    def has_another_person(self, player: Player) -> bool:
        """Without one, a bot in this seat would close the game."""
        return any(other is not player and other.seat in self.loaded.state.in_game for other in self.loaded.people)


@contextmanager
def intervening(
    act: ModeratorAction, name: str, game_id: str, *, even_own: bool = False, even_over: bool = False
) -> Iterator[Intervention]:
    """If nothing is announced, nothing is saved or recorded."""
    intervention = Intervention(act, LoadedGame(find_game(game_id, lock=True)))
    if intervention.is_own and not even_own:
        raise own_game()
    if intervention.game.is_over and not even_over:
        raise Conflict("game_over", "The game is over.")
    before = _facts(intervention.loaded)
    try:
        yield intervention
    except Refusal as refusal:
        raise Conflict(refusal.code, refusal.message) from None
    if not intervention.deeds:
        return
    _tell_the_table(intervention)
    commit_game(intervention.loaded)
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
            write_to(player, "notice")
        elif player.bot and player is intervention.concerned:
            paragraphs = [f"A moderator {intervention.deeds[0]}.", f"The reason: {intervention.act.reason}"]
            write_to(player, "notice", subject=f"About your seat ({intervention.game.title})", paragraphs=paragraphs)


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
