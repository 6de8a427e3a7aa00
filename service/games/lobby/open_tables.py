"""Lobbies with seats that anyone may take."""

from sqlalchemy import select

from rules.state.message import Message
from service.accounts.models import Block, User
from service.accounts.restrictions import may_sit_with
from service.base.database import db, transactional
from service.base.errors import Conflict
from service.base.paging import Page, page_of
from service.base.wording import percent
from service.games.access import member_of
from service.games.history.track_records import reliability_of
from service.games.loading import find_game
from service.games.models import Game, Membership, Player, Status
from service.games.play.submit import Submission, Submitted, submit


def open_tables(user_id: int, skip: int = 0, size: int = 12) -> Page[Game]:
    """Those that the user could join, the newest first. The cursor is the next `skip`."""
    is_in_the_way = (
        (Player.user_id == user_id)
        | Player.user_id.in_(select(Block.blocked_id).filter_by(user_id=user_id))
        | Player.user_id.in_(select(Block.user_id).filter_by(blocked_id=user_id))
    )
    is_closed_to_them = Game.players.any(is_in_the_way & (Player.standing != Membership.DECLINED))
    query = select(Game).where(Game.open_seats > 0, Game.status == Status.LOBBY, ~is_closed_to_them)
    query = query.where(Game.least_reliability <= reliability_of(user_id))
    games = db.session.scalars(query.order_by(Game.created_at.desc(), Game.id).offset(skip).limit(size + 1))
    return page_of(games.all(), size, lambda _: skip + size)


@transactional
def join_game(game_id: str, user_id: int, submission: Submission) -> Submitted:
    """Take the seat that is kept for the user, or else an open one. `submission` holds `join`."""
    game = find_game(game_id, lock=True)
    player = member_of(game, user_id)
    if player is None or (player.standing == Membership.DECLINED and game.open_seats):
        _keep_open_seat(game, user_id)
    return submit(game_id, user_id, submission)


def _keep_open_seat(game: Game, user_id: int) -> None:
    """As if they had been invited."""
    others = (other.user_id for other in game.players if other.user_id and other.is_person)
    if game.status != Status.LOBBY or not game.open_seats or not may_sit_with(user_id, others):
        raise _no_open_seat()  # a block is never told
    expect_reliable_enough(game, user_id)
    game.open_seats -= 1
    player = next((player for player in game.players if player.user_id == user_id), None)
    if player is None:
        player = Player(user_id=user_id, name=db.session.get_one(User, user_id).name)
        game.players.append(player)
    player.standing = Membership.INVITED
    db.session.flush()


def expect_reliable_enough(game: Game, user_id: int) -> None:
    if game.least_reliability and (reliability := reliability_of(user_id)) < game.least_reliability:
        message = Message(
            "This table asks for a reliability of {least}, and yours is {yours}.",
            least=percent(game.least_reliability),
            yours=percent(reliability),
        )
        raise Conflict("not_reliable_enough", message)


def _no_open_seat() -> Conflict:
    return Conflict(
        "no_open_seat", Message("This table has no open seat for you. Someone may just have taken the last one.")
    )
