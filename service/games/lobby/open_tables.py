"""Lobbies with seats that anyone may take."""

from sqlalchemy import select

from service.accounts.models import Block, User
from service.accounts.restrictions import may_sit_with
from service.base.database import db, transactional
from service.base.errors import Conflict
from service.base.paging import Page, page_of
from service.games.loading import LoadedGame, find_game
from service.games.lobby.joining import take_seat
from service.games.models import Game, Membership, Player, Status
from service.games.play.commit import commit_game


def open_tables(user_id: int, skip: int = 0, size: int = 12) -> Page[Game]:
    """Those that the user could join, the newest first. The cursor is the next `skip`."""
    is_in_the_way = (
        (Player.user_id == user_id)
        | Player.user_id.in_(select(Block.blocked_id).filter_by(user_id=user_id))
        | Player.user_id.in_(select(Block.user_id).filter_by(blocked_id=user_id))
    )
    is_closed_to_them = Game.players.any(is_in_the_way & (Player.standing != Membership.DECLINED))
    query = select(Game).where(Game.open_seats > 0, Game.status == Status.LOBBY, ~is_closed_to_them)
    games = db.session.scalars(query.order_by(Game.created_at.desc(), Game.id).offset(skip).limit(size + 1))
    return page_of(games.all(), size, lambda _: skip + size)


@transactional
def join_open_table(game_id: str, user_id: int, entropy: str | None = None) -> LoadedGame:
    """Joining twice takes one seat, and a guest takes the one that is kept for them."""
    loaded = LoadedGame(find_game(game_id, lock=True))
    game = loaded.game
    player = next((player for player in game.players if player.user_id == user_id), None)
    if player and player.standing == Membership.JOINED:
        return loaded
    is_guest = player is not None and player.standing == Membership.INVITED
    if game.status != Status.LOBBY or not (is_guest or game.open_seats):
        raise _no_open_seat()
    if not is_guest:
        if not may_sit_with(user_id, (other.user_id for other in loaded.people if other.user_id)):
            raise _no_open_seat()  # a block is never told
        game.open_seats -= 1
    if player is None:
        user = db.session.get_one(User, user_id)
        player = Player(user=user, user_id=user_id, name=user.name, standing=Membership.INVITED)
        game.players.append(player)
        db.session.flush()
    take_seat(loaded, player, entropy)
    commit_game(loaded)
    return loaded


def _no_open_seat() -> Conflict:
    return Conflict("no_open_seat", "This table has no open seat for you. Someone may just have taken the last one.")
