"""Take a suspended or banned person's seats, and give them back. Other players are not told the reason."""

from collections.abc import Sequence

from rules.bots.roster import BEST_BOT
from rules.state.message import CommandText, Message, in_context
from service.accounts.models import User
from service.base.database import db
from service.delivery.mail_types import Resend
from service.games.events import A_MODERATOR
from service.games.lobby.joining import seat_bot
from service.games.models import UNFINISHED, Game, LeftBy, Membership, PausedBy, Player, Status
from service.games.play.notifications import write_to
from service.games.play.status import NO_PERSON_LEFT, close, pause, resume
from service.moderation.interventions import Intervention, intervening
from service.moderation.own_games import accounts_of, games_of
from service.moderation.permissions import ModeratorAction


def unseat(act: ModeratorAction, user: User, *, for_good: bool) -> list[str]:
    """Returns the games in which there is a seat to come back to."""
    why = Message("the account is banned.") if for_good else Message("the account is suspended.")
    game_ids = set()
    can_be_opened = Game.paused_by.is_distinct_from(PausedBy.FAULT)  # no broken game may stand in the way of a ban
    running = games_of(accounts_of(user.id)).where(Game.status.in_(UNFINISHED), can_be_opened)
    for game_id in db.session.scalars(running.order_by(Game.id)).all():
        with intervening(act, "unseat", game_id, even_own=True, even_over=True) as intervention:
            for player in _places_of(user, intervention):
                if player.is_person and player.seat is None:
                    _take_off_the_list(intervention, player, why)
                elif player.is_person and player.seat in intervention.loaded.state.in_game:
                    _take_seat(intervention, player, LeftBy.MODERATOR if for_good else LeftBy.SUSPENSION, why)
                    game_ids.add(game_id)
    return sorted(game_ids)


def _places_of(user: User, intervention: Intervention) -> list[Player]:
    accounts, game = accounts_of(user.id), intervention.game
    return [] if game.is_over else [player for player in game.players if player.user_id in accounts]


def _take_off_the_list(intervention: Intervention, player: Player, why: Message) -> None:
    player.standing = Membership.DECLINED
    intervention.announce(in_context("deed", "took {name} off the list of players", name=player.name), why)
    if intervention.game.status == Status.LOBBY and intervention.loaded.people:
        seat_bot(intervention.game, BEST_BOT)
    elif intervention.game.status == Status.LOBBY:
        close(intervention.loaded, NO_PERSON_LEFT)


def _take_seat(intervention: Intervention, player: Player, left_by: LeftBy, why: Message) -> None:
    if intervention.has_another_person(player):
        intervention.hand_to_bot(player, left_by, why)
    elif intervention.game.status == Status.PLAYING:
        # A table of bots alone would close, though someone may yet come back to it.
        cause = Message(
            "no person is left to play. Any seat can end that with `{command}`", command=CommandText("unpause")
        )
        pause(intervention.loaded, PausedBy.AGREEMENT, cause)
        intervention.announce(in_context("deed", "paused the game of {name}", name=player.name), why)


def reseat(act: ModeratorAction, user: User, game_ids: Sequence[str], *, at_once: bool = True) -> None:
    """Unless `at_once`, the seats only become theirs to take again with `back`."""
    for game_id in sorted(game_ids):
        with intervening(act, "reseat", game_id, even_own=True, even_over=True) as intervention:
            for player in _places_of(user, intervention):
                if player.seat and at_once:
                    _return_seat(intervention, player)
                elif player.left_by:
                    player.left_by = LeftBy.SUSPENSION


def _return_seat(intervention: Intervention, player: Player) -> None:
    why = Message("the account may play again.")
    if player.bot:
        intervention.give_back(player, why)
    elif intervention.game.paused_by == PausedBy.AGREEMENT and not intervention.has_another_person(player):
        resume(intervention.loaded, A_MODERATOR)
        intervention.announce(in_context("deed", "resumed the game of {name}", name=player.name), why)
    elif player.clock.due:
        write_to(player, Resend())  # the game went on waiting for them, and a ban revoked their mails
