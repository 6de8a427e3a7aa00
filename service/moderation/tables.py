"""The frame of every act on a game: lock it, announce the deed, let play follow up, and write the audit entry."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rules import Refusal
from service.base.errors import Conflict, NotFound
from service.games.announcements import ModeratorActed
from service.games.follow_up import follow_up
from service.games.match import Match, find_game
from service.games.models import Player, Standing
from service.games.notices import write_to
from service.moderation.office import Act, own_game, plays_in


class Visit:
    """A moderator at one table."""

    def __init__(self, act: Act, match: Match) -> None:
        self.act = act
        self.match = match
        self.game = match.game
        self.is_own = plays_in(act.moderator.id, match.game)
        self.concerned: Player | None = None
        self.deeds: list[str] = []

    def seated(self, seat: str) -> Player:
        self.expect_started()
        if seat not in self.match.state.in_game:
            raise NotFound("no_such_seat", "No such seat is in this game.")
        self.concerned = self.match.player_at(seat)
        return self.concerned

    def expect_started(self) -> None:
        if not self.match.has_started:
            raise Conflict("not_started", "The game has not started.")

    def announce(self, deed: str, reason: str | None = None) -> None:
        self.deeds.append(deed)
        self.match.announce(ModeratorActed(self.act.moderator.name, deed, reason or self.act.reason, self.is_own))

    def has_another_person(self, player: Player) -> bool:
        """Without one, a bot in this seat would close the game."""
        return any(other is not player and other.seat in self.match.state.in_game for other in self.match.people)


@contextmanager
def visiting(act: Act, name: str, game_id: str, *, even_own: bool = False, even_over: bool = False) -> Iterator[Visit]:
    """If nothing is announced, nothing is saved or recorded."""
    visit = Visit(act, Match(find_game(game_id, lock=True)))
    if visit.is_own and not even_own:
        raise own_game()
    if visit.game.is_over and not even_over:
        raise Conflict("game_over", "The game is over.")
    before = _facts(visit.match)
    try:
        yield visit
    except Refusal as refusal:
        raise Conflict(refusal.code, refusal.message) from None
    if not visit.deeds:
        return
    _tell_the_table(visit)
    follow_up(visit.match)
    after = _facts(visit.match)
    changed = [key for key in before | after if before.get(key) != after.get(key)]
    act.record(
        name,
        "; ".join(visit.deeds),
        {key: before.get(key) for key in changed},
        {key: after.get(key) for key in changed},
        game_id=game_id,
        user_id=visit.concerned.user_id if visit.concerned else None,
    )


def _tell_the_table(visit: Visit) -> None:
    """At once, whatever the limit on chatter. If the game has ended, its result tells them."""
    if visit.game.is_over:
        return
    for player in visit.match.players:
        if player.is_person and player.standing == Standing.JOINED:
            write_to(player, "notice")
        elif player.bot and player is visit.concerned:
            paragraphs = [f"A moderator {visit.deeds[0]}.", f"The reason: {visit.act.reason}"]
            write_to(player, "notice", subject=f"About your seat ({visit.game.title})", paragraphs=paragraphs)


def _facts(match: Match) -> dict[str, Any]:
    """Public ones only, since a moderator who plays can read the audit log."""
    facts: dict[str, Any] = {"status": match.game.status, "last event": match.game.last_seq}
    if match.has_started:
        facts |= {"turn": match.state.turn, "last move": match.game.head, "winner": match.state.winner}
    for player in match.game.players:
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
