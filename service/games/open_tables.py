"""Lobbies with seats that anyone may take."""

from sqlalchemy import select

from service.accounts.models import Block, User
from service.accounts.standing import may_sit_with
from service.base.database import db, transactional
from service.base.errors import Conflict
from service.base.paging import Page, page_of
from service.games.follow_up import follow_up
from service.games.lobby import take_seat
from service.games.match import Match, find_game
from service.games.models import Game, Player, Standing, Status


def open_tables(user_id: int, skip: int = 0, size: int = 12) -> Page[Game]:
    """Those that the user could join, the newest first. The cursor is the next `skip`."""
    is_in_the_way = (
        (Player.user_id == user_id)
        | Player.user_id.in_(select(Block.blocked_id).filter_by(user_id=user_id))
        | Player.user_id.in_(select(Block.user_id).filter_by(blocked_id=user_id))
    )
    is_closed_to_them = Game.players.any(is_in_the_way & (Player.standing != Standing.DECLINED))
    query = select(Game).where(Game.open_seats > 0, Game.status == Status.LOBBY, ~is_closed_to_them)
    games = db.session.scalars(query.order_by(Game.created_at.desc(), Game.id).offset(skip).limit(size + 1))
    return page_of(games.all(), size, lambda _: skip + size)


@transactional
def join_open_table(game_id: str, user_id: int, entropy: str | None = None) -> Match:
    """Joining twice takes one seat, and a guest takes the one that is kept for them."""
    match = Match(find_game(game_id, lock=True))
    game = match.game
    player = next((player for player in game.players if player.user_id == user_id), None)
    if player and player.standing == Standing.JOINED:
        return match
    is_guest = player is not None and player.standing == Standing.INVITED
    if game.status != Status.LOBBY or not (is_guest or game.open_seats):
        raise _no_open_seat()
    if not is_guest:
        if not may_sit_with(user_id, (other.user_id for other in match.people if other.user_id)):
            raise _no_open_seat()  # a block is never told
        game.open_seats -= 1
    if player is None:
        user = db.session.get_one(User, user_id)
        player = Player(user=user, user_id=user_id, name=user.name, standing=Standing.INVITED)
        game.players.append(player)
        db.session.flush()
    take_seat(match, player, entropy)
    follow_up(match)
    return match


def _no_open_seat() -> Conflict:
    return Conflict("no_open_seat", "This table has no open seat for you. Someone may just have taken the last one.")
