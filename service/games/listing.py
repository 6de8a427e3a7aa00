"""A person's games."""

from collections.abc import Sequence
from enum import IntEnum

from sqlalchemy import Select, case, select
from sqlalchemy.orm import contains_eager, joinedload

from rules.engine.hosting import seats_to_answer
from service.base.database import db
from service.base.paging import Page, page_of
from service.games.loading import LoadedGame
from service.games.models import UNFINISHED, Game, Membership, Player, Status
from service.games.strikes import STRUCK_OUT


def seats_of(user_id: int, before: int | None = None, size: int = 50) -> Page[Player]:
    """Their places at tables and their open invitations, newest first."""
    query = select(Player).where(Player.user_id == user_id, Player.standing != Membership.DECLINED)
    if before is not None:
        query = query.where(Player.id < before)
    rows = db.session.scalars(query.options(joinedload(Player.game)).order_by(Player.id.desc()).limit(size + 1))
    return page_of(rows.all(), size, lambda player: player.id)


def running_seats(user_id: int) -> Sequence[Player]:
    """All the seats and invitations that they hold in games that are not over."""
    return db.session.scalars(_running(user_id).options(contains_eager(Player.game))).all()


def running_game_ids(user_id: int) -> Sequence[str]:
    """The newest first, as those are the likeliest to be looked at next."""
    newest_first = _running(user_id).order_by(None).order_by(Player.id.desc())
    return db.session.scalars(newest_first.with_only_columns(Game.id)).all()


def _running(user_id: int) -> Select[Player]:
    return (
        select(Player)
        .join(Game)
        .where(Player.user_id == user_id, Player.standing != Membership.DECLINED, Player.bot.is_(None))
        .where(Game.status.in_(UNFINISHED))
        .order_by(Game.id)
    )


def last_finished_game(user_id: int) -> str | None:
    seated = select(Game.id).join(Player).where(Player.user_id == user_id, Player.seat.is_not(None))
    return db.session.scalar(seated.where(Game.finished_at.is_not(None)).order_by(Game.finished_at.desc()).limit(1))


def have_shared_a_table(user_id: int, other_id: int, *, joined: bool = False) -> bool:
    """Unless `joined`, an invitation counts."""
    games = select(Player.game_id).where(Player.standing == Membership.JOINED) if joined else select(Player.game_id)
    mine, theirs = (games.where(Player.user_id == each) for each in (user_id, other_id))
    return db.session.scalar(mine.intersect(theirs).limit(1)) is not None


class Urgency(IntEnum):
    YOUR_MOVE = 0
    OFFERED = 1
    INVITED = 2
    UNDER_WAY = 3
    OVER = 4


def seats_by_urgency(user_id: int, skip: int = 0, size: int = 30) -> Page[tuple[Player, Urgency]]:
    """What waits for them comes first, by deadline; within the rest, the newest. The cursor is the next `skip`."""
    is_awaited = (Game.status == Status.PLAYING) & (Player.deadline.is_not(None) | STRUCK_OUT)
    urgency = case(
        (Game.status.not_in(UNFINISHED), Urgency.OVER.value),
        (is_awaited, Urgency.YOUR_MOVE.value),
        (Player.id.in_(_seats_with_an_offer(user_id)), Urgency.OFFERED.value),
        (Player.standing == Membership.INVITED, Urgency.INVITED.value),
        else_=Urgency.UNDER_WAY.value,
    )
    query = (
        select(Player, urgency)
        .join(Game)
        .where(Player.user_id == user_id, Player.standing != Membership.DECLINED)
        .options(contains_eager(Player.game).selectinload(Game.players))
        .order_by(urgency, case((is_awaited, Player.deadline)).nulls_last(), Player.id.desc())
    )
    rows = db.session.execute(query.offset(skip).limit(size + 1))
    return page_of([(player, Urgency(rank)) for player, rank in rows], size, lambda _: skip + size)


def _seats_with_an_offer(user_id: int) -> list[int]:
    """Of those that no clock waits for."""
    idle = [player for player in running_seats(user_id) if player.may_move and player.deadline is None]
    return [player.id for player in idle if player.seat in seats_to_answer(LoadedGame(player.game).state)]


def next_waiting_seat(here: Player) -> Player | None:
    """The person's next game that waits for them. Going on from each in turn leads round them all."""
    assert here.user_id is not None
    waiting = [player for player, urgency in seats_by_urgency(here.user_id).items if urgency < Urgency.UNDER_WAY]
    if here in waiting:
        at = waiting.index(here)
        waiting = waiting[at + 1 :] + waiting[:at]
    return next(iter(waiting), None)
