"""What shutting a person out does to their games, and letting them in again. The tables are not told the reason."""

from collections.abc import Sequence

from rules.bots.roster import BEST_BOT
from service.accounts.models import User
from service.base.database import db
from service.games.absence import pause, resume
from service.games.follow_up import close
from service.games.lobby import seat_bot
from service.games.models import Game, LeftBy, PausedBy, Player, Standing, Status
from service.games.notices import write_to
from service.games.seats import give_back, hand_to_bot
from service.moderation.office import Act, accounts_of, unfinished_games_of
from service.moderation.tables import Visit, visiting


def unseat(act: Act, user: User, *, for_good: bool) -> list[str]:
    """Returns the games in which there is a seat to come back to."""
    why, game_ids = f"the account is {'banned' if for_good else 'suspended'}.", set()
    can_be_opened = Game.paused_by.is_distinct_from(PausedBy.FAULT)  # no broken game may stand in the way of a ban
    for game_id in db.session.scalars(unfinished_games_of(user.id).where(can_be_opened).order_by(Game.id)).all():
        with visiting(act, "unseat", game_id, even_own=True, even_over=True) as visit:
            for player in _places_of(user, visit):
                if player.is_person and player.seat is None:
                    _take_off_the_list(visit, player, why)
                elif player.is_person and player.seat in visit.match.state.in_game:
                    _take_seat(visit, player, LeftBy.MODERATOR if for_good else LeftBy.CHOICE, why)
                    game_ids.add(game_id)
    return sorted(game_ids)


def _places_of(user: User, visit: Visit) -> list[Player]:
    accounts = accounts_of(user.id)
    return [] if visit.game.is_over else [player for player in visit.game.players if player.user_id in accounts]


def _take_off_the_list(visit: Visit, player: Player, why: str) -> None:
    player.standing = Standing.DECLINED
    visit.announce(f"took {player.name} off the list of players", why)
    if visit.game.status == Status.LOBBY and visit.match.people:
        seat_bot(visit.game, BEST_BOT)
    elif visit.game.status == Status.LOBBY:
        close(visit.match, "no person has a seat any more")


def _take_seat(visit: Visit, player: Player, left_by: LeftBy, why: str) -> None:
    if visit.has_another_person(player):
        hand_to_bot(visit.match, player, left_by)
        visit.announce(f"handed the seat of {player.name} to a bot", why)
    elif visit.game.status == Status.PLAYING:
        # A table of bots alone would close, though someone may yet come back to it.
        pause(visit.match, PausedBy.AGREEMENT, "no person is left to play. Any seat can end that with `unpause`")
        visit.announce(f"paused the game of {player.name}", why)


def reseat(act: Act, user: User, game_ids: Sequence[str], *, at_once: bool = True) -> None:
    """Unless `at_once`, the seats only become theirs to take again with `back`."""
    for game_id in sorted(game_ids):
        with visiting(act, "reseat", game_id, even_own=True, even_over=True) as visit:
            for player in _places_of(user, visit):
                if player.seat and at_once:
                    _return_seat(visit, player)
                elif player.left_by:
                    player.left_by = LeftBy.CHOICE


def _return_seat(visit: Visit, player: Player) -> None:
    why = "the account may play again."
    if player.bot:
        give_back(visit.match, player)
        visit.announce(f"gave {player.name} their seat back", why)
    elif visit.game.paused_by == PausedBy.AGREEMENT and not visit.has_another_person(player):
        resume(visit.match, "A moderator")
        visit.announce(f"resumed the game of {player.name}", why)
    elif player.clock.due:
        write_to(player, "resend")  # the game went on waiting for them, and a ban revoked their mails
