"""Who plays a seat: its person, a bot that keeps it warm, or a substitute."""

from functools import reduce

from rules.bots.roster import BEST_BOT
from service.delivery.outbox import queue_mail
from service.delivery.reply_keys import invalidate_keys
from service.games.events import Back, BotTookOver, Substituted
from service.games.loading import LoadedGame
from service.games.models import Game, LeftBy, Membership, Pace, Player
from service.games.orders.book import BRISK, OrderBook


def starting_orders(game: Game) -> OrderBook:
    return reduce(OrderBook.with_order, BRISK if game.pace == Pace.BRISK else (), OrderBook())


def hand_to_bot(loaded: LoadedGame, player: Player, why: LeftBy) -> None:
    assert player.seat is not None
    player.left_by = why
    if player.is_person:
        player.bot = BEST_BOT
        loaded.announce(BotTookOver(player.seat))


def give_back(loaded: LoadedGame, player: Player) -> None:
    assert player.seat is not None
    player.bot, player.left_by, player.strikes = None, None, 0
    loaded.announce(Back(player.seat))
    call_off_substitutes(loaded, player.seat)


def call_off_substitutes(loaded: LoadedGame, seat: str) -> None:
    for player in loaded.game.players:
        if player.replaces == seat and player.standing == Membership.INVITED:
            player.standing = Membership.DECLINED


def seat_substitute(loaded: LoadedGame, substitute: Player) -> None:
    """The earlier holder loses sight of the game, and their keys stop working. The seat's chance stays as it was."""
    assert substitute.replaces is not None
    old = loaded.player_at(substitute.replaces)
    substitute.seat, substitute.contribution = old.seat, old.contribution
    substitute.standing = Membership.JOINED
    substitute.book = starting_orders(loaded.game)
    call_off_substitutes(loaded, substitute.replaces)
    old.seat, old.standing = None, Membership.DECLINED
    if old.user_id:
        invalidate_keys(old.user_id, loaded.game.id)
        paragraphs = [f"{substitute.name} has taken over your seat, so your mails from that game no longer work."]
        queue_mail(
            "notice", old.user_id, subject=f"A substitute plays for you ({loaded.game.title})", paragraphs=paragraphs
        )
    loaded.announce(Substituted(substitute.replaces, substitute.name, old.name))
