"""What three time-outs in a row mean: a bot takes the seat, unless no other person is kept waiting."""

from service.games.loading import LoadedGame
from service.games.models import Player

MOST_STRIKES = 3
STRUCK_OUT = Player.bot.is_(None) & (Player.strikes >= MOST_STRIKES)  # `has_struck_out`, for queries


def has_struck_out(player: Player) -> bool:
    return player.is_person and player.strikes >= MOST_STRIKES


def is_waited_for(loaded: LoadedGame, player: Player) -> bool:
    """With no clock and no mail, until they write again. Someone who is banned never will.

    A rating or a league waits for its game, so that one must end.
    """
    if not has_struck_out(player) or player.user is None or player.user.banned_at or loaded.game.is_contested:
        return False
    return all(other is player or other.user_id is None for other in map(loaded.player_at, loaded.state.in_game))
