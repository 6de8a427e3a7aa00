"""Take a suspended or banned person's seats, and give them back. Other players are not told the reason."""

from collections.abc import Sequence

from rules.bots.roster import BEST_BOT
from rules.state.message import CommandText, Message, in_context
from service.accounts.models import User
from service.accounts.restrictions import is_shut_out
from service.base.database import db
from service.delivery.mail_types import Resend
from service.games.events import A_MODERATOR
from service.games.follow_ups import follow_up, queue_follow_ups
from service.games.lobby.joining import seat_bot
from service.games.models import UNFINISHED, Game, LeftBy, Membership, PausedBy, Player, Status
from service.games.play.notifications import write_to
from service.games.play.status import NO_PERSON_LEFT, close, pause, resume
from service.moderation.in_force import SHUTTING_OUT, sanctions_in_force
from service.moderation.interventions import Intervention, intervening
from service.moderation.own_games import accounts_of, games_of
from service.moderation.permissions import ModeratorAction


def unseat(act: ModeratorAction, user: User) -> None:
    running = games_of(accounts_of(user.id)).where(Game.status.in_(UNFINISHED)).distinct().order_by(Game.id)
    game_ids = db.session.scalars(running.where(Game.paused_by.is_distinct_from(PausedBy.FAULT))).all()
    queue_follow_ups(_unseat_in, user.id, game_ids, moderator_id=act.moderator.id, reason=act.reason)


@follow_up("shut out")
def _unseat_in(user: User, game_id: str, moderator_id: int, reason: str) -> None:
    if not is_shut_out(user):
        return
    why = Message("the account is banned.") if user.banned_at else Message("the account is suspended.")
    act = ModeratorAction(db.session.get_one(User, moderator_id), reason)
    with intervening(act, "unseat", game_id, even_own=True, even_over=True) as intervention:
        for player in _places_of(user, intervention):
            if player.is_person and player.seat is None:
                _take_off_the_list(intervention, player, why)
            elif player.is_person and player.seat in intervention.loaded.state.in_game:
                _take_seat(intervention, player, LeftBy.MODERATOR if user.banned_at else LeftBy.SUSPENSION, why)
                _keep_for_return(user, game_id)


def _keep_for_return(user: User, game_id: str) -> None:
    """Lifting that sanction then gives the seat back."""
    sanction = [each for each in sanctions_in_force(user) if each.kind in SHUTTING_OUT][-1]
    sanction.game_ids = sorted({*sanction.game_ids, game_id})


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


def reseat(act: ModeratorAction, user: User, game_ids: Sequence[str]) -> None:
    queue_follow_ups(_reseat_in, user.id, game_ids, moderator_id=act.moderator.id, reason=act.reason)


@follow_up("sanction lifted")
def _reseat_in(user: User, game_id: str, moderator_id: int, reason: str) -> None:
    """While a suspension still holds, the seat only becomes theirs to take again with `back`."""
    if is_shut_out(user):
        _keep_for_return(user, game_id)
    if user.banned_at:
        return
    act = ModeratorAction(db.session.get_one(User, moderator_id), reason)
    with intervening(act, "reseat", game_id, even_own=True, even_over=True) as intervention:
        for player in _places_of(user, intervention):
            if player.seat and not is_shut_out(user):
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
