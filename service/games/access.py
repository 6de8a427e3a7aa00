"""Decide who may see a game, its talk and its record, and who may give commands in it. Every channel asks here."""

from sqlalchemy import bindparam, select

from rules.state.message import Message
from service.base.database import db
from service.base.errors import Forbidden
from service.games.loading import LoadedGame, find_game, no_such_game
from service.games.models import Game, LeftBy, Membership, Player, Status

_MEMBERSHIP = select(Player.standing).where(
    Player.game_id == bindparam("game_id"), Player.user_id == bindparam("user_id")
)


def member_of(game: Game, user_id: int | None) -> Player | None:
    """The user's place at the table. Only a member reads the talk and gets the record.

    A guest who declined may change their mind in the lobby, and stops being a member when the game starts.
    """
    for player in game.players:
        if user_id is not None and player.user_id == user_id:
            may_return = game.snapshot is None and player.left_by != LeftBy.HOST
            return player if player.standing != Membership.DECLINED or may_return else None
    return None


def has_joined(game_id: str, user_id: int) -> bool:
    """A quick way to know most members, without loading the game."""
    return db.session.connection().scalar(_MEMBERSHIP, {"game_id": game_id, "user_id": user_id}) == Membership.JOINED


def may_watch(game: Game, user_id: int | None) -> bool:
    """Anyone may if it allows spectators, and any account while a seat is open."""
    has_open_seat = game.status == Status.LOBBY and game.open_seats > 0
    return game.allows_spectators or (has_open_seat and user_id is not None)


def visible_game(game_id: str, user_id: int | None) -> Game:
    """To whoever may not see it, it does not exist."""
    game = find_game(game_id)
    if not (member_of(game, user_id) or may_watch(game, user_id)):
        raise no_such_game()
    return game


def open_game(game_id: str, user_id: int | None) -> tuple[LoadedGame, Player | None]:
    """A game that the user may see, and their place in it. A spectator has none."""
    game = visible_game(game_id, user_id)
    return LoadedGame(game), member_of(game, user_id)


def expect_member(game: Game, user_id: int | None) -> Player:
    if player := member_of(game, user_id):
        return player
    if may_watch(game, user_id):
        raise Forbidden("not_a_player", Message("You may watch this game, but you have no seat in it."))
    raise no_such_game()
