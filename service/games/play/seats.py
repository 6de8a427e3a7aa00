"""Who plays a seat: its person, a bot that stands in, or a substitute."""

from functools import reduce

from rules.bots.roster import BEST_BOT
from rules.engine.hosting import without_offers_of
from rules.state.message import CommandText, Message
from rules.state.seats import Seat
from service.base.errors import Conflict
from service.delivery.mail_types import Note
from service.delivery.outbox import queue_mail
from service.delivery.reply_keys import invalidate_keys
from service.games.events import Back, BotTookOver, Substituted
from service.games.history.tenures import begin_tenure
from service.games.loading import LoadedGame
from service.games.models import Game, LeftBy, Membership, Pace, Player, Status
from service.games.orders.book import BRISK, Notice, OrderBook
from service.games.orders.forms import POST


def starting_orders(pace: str) -> OrderBook:
    return reduce(OrderBook.with_order, BRISK if pace == Pace.BRISK else (), OrderBook())


def hand_to_bot(loaded: LoadedGame, player: Player, why: LeftBy) -> None:
    assert player.seat is not None
    player.left_by = why
    if player.is_person:
        player.bot = BEST_BOT
        _lapse_offers(loaded, player.seat)
        _lapse_posts(loaded, player)
        loaded.announce(BotTookOver(player.seat))
        begin_tenure(loaded, player)


def give_back(loaded: LoadedGame, player: Player) -> None:
    assert player.seat is not None
    player.bot, player.left_by, player.strikes = None, None, 0
    _lapse_offers(loaded, player.seat)
    loaded.announce(Back(player.seat))
    begin_tenure(loaded, player)
    call_off_substitutes(loaded, player.seat)


def abandoned_seats(loaded: LoadedGame) -> list[Seat]:
    """Those of a running game that a bot plays for a person. A suspension ends, so that seat is kept."""
    if loaded.game.status != Status.PLAYING:
        return []
    return [seat for seat in loaded.state.in_game if loaded.player_at(seat).left_by not in (None, LeftBy.SUSPENSION)]


def expect_uncontested(game: Game) -> None:
    """Before a player uses a host's power that could change the result."""
    if game.is_contested:
        raise Conflict("contested_game", Message("In a rated or league game, only a moderator can do that."))


def call_off_substitutes(loaded: LoadedGame, seat: str) -> None:
    for player in loaded.game.players:
        if player.replaces == seat and player.standing == Membership.INVITED:
            player.standing = Membership.DECLINED


def seat_substitute(loaded: LoadedGame, substitute: Player) -> None:
    """The earlier holder loses sight of the game, and their keys stop working. The seat's chance stays as it was."""
    assert substitute.replaces is not None
    old = loaded.player_at(substitute.replaces)
    _lapse_offers(loaded, substitute.replaces)
    substitute.seat, substitute.contribution = old.seat, old.contribution
    substitute.standing = Membership.JOINED
    substitute.book = starting_orders(loaded.game.pace)
    call_off_substitutes(loaded, substitute.replaces)
    old.seat, old.standing = None, Membership.DECLINED
    if old.user_id:
        invalidate_keys(old.user_id, loaded.game.id)
        subject = Message("A substitute plays for you ({game})", game=loaded.game.title)
        news = Message(
            "{name} has taken over your seat, so your mails from that game no longer work.", name=substitute.name
        )
        queue_mail(Note("notice", subject, (news,)), old.user_id)
    loaded.announce(Substituted(substitute.replaces, substitute.name, old.name))
    begin_tenure(loaded, substitute)


def _lapse_offers(loaded: LoadedGame, seat: str) -> None:
    """No one pays for an offer that the seat's earlier player made."""
    state, withdrawn = without_offers_of(loaded.state, seat)
    if withdrawn:
        loaded.apply_system_change(state, withdrawn)


def _lapse_posts(loaded: LoadedGame, player: Player) -> None:
    for post in player.book.all_of(POST):
        lapsed = Message("Your order `{order}` lapsed when a bot took your seat.", order=CommandText(post.command))
        player.book = player.book.without(post).noting(Notice(loaded.game.last_seq + 1, lapsed, loaded.last_seq))
