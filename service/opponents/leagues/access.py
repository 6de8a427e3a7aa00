"""Finding a league. To whoever is no member, it does not exist."""

from collections.abc import Sequence

from sqlalchemy import select

from rules.state.message import Message
from service.base.database import MAX_ID, db
from service.base.errors import Forbidden, NotFound
from service.base.paging import Page, page_of
from service.games.models import Membership, Status
from service.opponents.leagues.models import League, Member


def locked_league(league_id: int) -> League | None:
    league = db.session.get(League, min(league_id, MAX_ID), with_for_update=True, populate_existing=True)
    if league:
        db.session.expire(league, ["members"])
    return league


def open_league(league_id: int, user_id: int, *, lock: bool = False) -> tuple[League, Member]:
    """Whoever declined may change their mind until it starts."""
    league = locked_league(league_id) if lock else db.session.get(League, min(league_id, MAX_ID))
    member = league.member(user_id) if league else None
    if not (league and member) or (member.standing == Membership.DECLINED and league.status != Status.LOBBY):
        raise NotFound("no_such_league", Message("You are in no league with this number."))
    return league, member


def own_league(league_id: int, user_id: int) -> League:
    """Locked, for what only its maker may do."""
    league, _ = open_league(league_id, user_id, lock=True)
    if league.maker_id != user_id:
        message = Message("Only the league's maker, {name}, can do that.", name=league.maker.name)
        raise Forbidden("not_the_maker", message)
    return league


def leagues_of(user_id: int, before: int = 0, size: int = 20) -> Page[League]:
    """Theirs, and those that they are invited to, the newest first."""
    theirs = select(League).join(Member).where(Member.person_id == user_id, Member.standing != Membership.DECLINED)
    theirs = theirs.where(League.id < before) if before else theirs
    leagues = db.session.scalars(theirs.order_by(League.id.desc()).limit(size + 1)).all()
    return page_of(leagues, size, lambda league: league.id)


def invitations_of(user_id: int) -> Sequence[Member]:
    """Those that still wait for an answer."""
    theirs = select(Member).filter_by(person_id=user_id, standing=Membership.INVITED)
    return db.session.scalars(theirs.join(League).where(League.status == Status.LOBBY).order_by(Member.id)).all()
