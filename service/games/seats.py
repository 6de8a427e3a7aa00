"""Who plays a seat: its person, a bot that keeps it warm, or a substitute."""

from functools import reduce

from rules.bots.roster import BEST_BOT
from service.accounts.reply_keys import invalidate_keys
from service.base.outbox import queue_letter
from service.games.announcements import Back, BotTookOver, Substituted
from service.games.match import Match
from service.games.models import Game, LeftBy, Pace, Player, Standing
from service.orders.book import BRISK, Book


def starting_orders(game: Game) -> Book:
    return reduce(Book.with_order, BRISK if game.pace == Pace.BRISK else (), Book())


def hand_to_bot(match: Match, player: Player, why: LeftBy) -> None:
    assert player.seat is not None
    player.left_by = why
    if player.is_person:
        player.bot = BEST_BOT
        match.announce(BotTookOver(player.seat))


def give_back(match: Match, player: Player) -> None:
    assert player.seat is not None
    player.bot, player.left_by, player.strikes = None, None, 0
    match.announce(Back(player.seat))
    call_off_substitutes(match, player.seat)


def call_off_substitutes(match: Match, seat: str) -> None:
    for player in match.game.players:
        if player.replaces == seat and player.standing == Standing.INVITED:
            player.standing = Standing.DECLINED


def seat_substitute(match: Match, substitute: Player) -> None:
    """The earlier holder loses sight of the game, and their keys stop working. The seat's chance stays as it was."""
    assert substitute.replaces is not None
    old = match.player_at(substitute.replaces)
    substitute.seat, substitute.contribution = old.seat, old.contribution
    substitute.standing = Standing.JOINED
    substitute.book = starting_orders(match.game)
    call_off_substitutes(match, substitute.replaces)
    old.seat, old.standing = None, Standing.DECLINED
    if old.user_id:
        invalidate_keys(old.user_id, match.game.id)
        paragraphs = [f"{substitute.name} has taken over your seat, so your mails from that game no longer work."]
        queue_letter(
            "notice", old.user_id, subject=f"A substitute plays for you ({match.game.title})", paragraphs=paragraphs
        )
    match.announce(Substituted(substitute.replaces, substitute.name, old.name))
