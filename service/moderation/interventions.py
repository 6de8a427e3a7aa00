"""The steps of every moderator's action on a game: lock it, announce the action, commit, and write the audit entry."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rules.state.message import Message, in_context, verbatim
from service.delivery.mail_types import Note, Update
from service.games.events import ModeratorActed
from service.games.loading import LoadedGame
from service.games.models import LeftBy, Membership, Player
from service.games.play.commit import changing_game
from service.games.play.notifications import write_to
from service.games.play.seats import give_back, hand_to_bot
from service.moderation.own_games import own_game
from service.moderation.permissions import ModeratorAction
from service.ratings.results import has_standing_result


class Intervention:
    """A moderator's action on one locked game."""

    def __init__(self, act: ModeratorAction, loaded: LoadedGame) -> None:
        self.act = act
        self.loaded = loaded
        self.game = loaded.game
        self.is_own = act.own.has_game(loaded.game.id)
        self.concerned: Player | None = None
        self.deeds: list[Message] = []

    def seated(self, seat: str) -> Player:
        self.concerned = self.loaded.player_in_game(seat)
        return self.concerned

    def announce(self, deed: Message, reason: Message | None = None) -> None:
        """`deed` follows the moderator's name. `reason` replaces the one that they typed."""
        self.deeds.append(deed)
        reason = reason or verbatim(self.act.reason)
        self.loaded.announce(ModeratorActed(self.act.moderator.name, deed, reason, self.is_own))

    def hand_to_bot(self, player: Player, left_by: LeftBy, reason: Message | None = None) -> None:
        hand_to_bot(self.loaded, player, left_by)
        self.announce(in_context("deed", "handed the seat of {name} to a bot", name=player.name), reason)

    def give_back(self, player: Player, reason: Message | None = None) -> None:
        give_back(self.loaded, player)
        self.announce(in_context("deed", "gave {name} their seat back", name=player.name), reason)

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
        "; ".join(map(str, intervention.deeds)),
        {key: before.get(key) for key in changed},
        {key: after.get(key) for key in changed},
        game_id=game_id,
        user_id=intervention.concerned.user_id if intervention.concerned else None,
    )


def _tell_the_table(intervention: Intervention) -> None:
    """Mail the players at once, ignoring the limit on updates. If the game has ended, the result mail does this."""
    if intervention.game.is_over:
        return
    for player in intervention.loaded.players:
        if player.is_person and player.standing == Membership.JOINED:
            write_to(player, Update("notice"))
        elif player.bot and player is intervention.concerned:
            subject = Message("About your seat ({game})", game=intervention.game.title)
            acted = Message("A moderator {deed}.", deed=intervention.deeds[0])
            write_to(player, Note("notice", subject, (acted, intervention.act.reason_given)))


def _facts(loaded: LoadedGame) -> dict[str, Any]:
    """Public ones only, since a moderator who plays can read the audit log."""
    facts: dict[str, Any] = {"status": loaded.game.status, "last event": loaded.game.last_seq}
    if loaded.has_started:
        facts |= {"turn": loaded.state.turn, "last move": loaded.game.head, "winner": loaded.state.winner}
    if loaded.game.rated:
        facts["result stands"] = has_standing_result(loaded.game.id)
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
