"""Finding people, and what is known of one."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Integer, func, or_, select
from sqlalchemy.orm import joinedload

from service.accounts.models import Role, SecondAddress, User
from service.accounts.restrictions import is_muted, is_shut_out
from service.base.database import db
from service.base.paging import Page, page_of
from service.base.runtime import now
from service.games.models import Game, LeftBy, Player, Status
from service.moderation.lists.queries import (
    PAGE_SIZE,
    Named,
    contains,
    expect_one_of,
    newest_first,
    search_words,
    shown_address,
)
from service.moderation.models import ModeratorNote, Sanction
from service.moderation.permissions import expect_moderator, find_row, own_games_of

STATES = ("moderators", "sanctioned", "unverified")


@dataclass(frozen=True)
class PersonRow:
    id: int
    name: str
    address: str
    role: str
    sanction: str | None  # the gravest in force: banned, suspended or muted
    created_at: datetime
    verified_at: datetime | None


@dataclass(frozen=True)
class Reliability:
    games: int  # in which they took a seat
    finished: int  # with them still in it
    left: int
    lost_by_silence: int
    timeouts: int


@dataclass(frozen=True)
class Profile:
    person: PersonRow
    second_addresses: Sequence[str]
    timezone: str | None
    unwanted_mail: Sequence[str]
    is_a_program: bool
    is_an_opponent: bool  # of the moderator, in a game that is not over
    reliability: Reliability


@dataclass(frozen=True)
class NoteRow:
    id: int
    at: datetime
    author: Named
    words: str


@dataclass(frozen=True)
class SanctionRow:
    id: int
    at: datetime
    kind: str
    reason: str
    moderator: Named
    until: datetime | None
    lifted_at: datetime | None
    is_in_force: bool


def list_people(
    moderator_id: int,
    *,
    search: str | None = None,
    state: str | None = None,
    cursor: int | None = None,
    size: int = PAGE_SIZE,
) -> Page[PersonRow]:
    """Newest first. `search` is a part of a name, or of any of their addresses."""
    expect_moderator(moderator_id)
    query = select(User)
    if words := search_words(search):
        seconds = select(SecondAddress.user_id).where(contains(SecondAddress.email, words))
        query = query.where(or_(contains(User.name, words), contains(User.email, words), User.id.in_(seconds)))
    if state:
        expect_one_of(state, STATES, "state of a person")
        by_state = {
            "moderators": User.role != Role.PLAYER,
            "sanctioned": or_(User.banned_at.is_not(None), User.suspended_until > now(), User.muted_until > now()),
            "unverified": User.verified_at.is_(None),
        }
        query = query.where(by_state[state])
    users = db.session.scalars(newest_first(query, User.id, cursor, size))
    return page_of([_row(user) for user in users], size, lambda row: row.id)


def profile_of(moderator_id: int, user_id: int) -> Profile:
    own = own_games_of(moderator_id)
    user = find_row(User, user_id, "person", lock=False)
    seconds = db.session.scalars(select(SecondAddress.email).filter_by(user_id=user.id).order_by(SecondAddress.email))
    return Profile(
        _row(user),
        [shown_address(address) for address in seconds],
        user.timezone,
        user.unwanted_mail,
        user.is_bot,
        own.has_table_mate(user.id),
        _reliability(user),
    )


def notes_on(moderator_id: int, user_id: int, cursor: int | None = None, size: int = PAGE_SIZE) -> Page[NoteRow]:
    is_open = own_games_of(moderator_id).open_remarks_on(ModeratorNote.user_id)
    query = select(ModeratorNote).filter_by(user_id=user_id).where(is_open).options(joinedload(ModeratorNote.author))
    rows = [
        NoteRow(note.id, note.created_at, Named(note.author_id, note.author.name), note.words)
        for note in db.session.scalars(newest_first(query, ModeratorNote.id, cursor, size))
    ]
    return page_of(rows, size, lambda row: row.id)


def sanctions_of(
    moderator_id: int, user_id: int, cursor: int | None = None, size: int = PAGE_SIZE
) -> Page[SanctionRow]:
    is_open = own_games_of(moderator_id).open_person(Sanction.user_id)
    query = select(Sanction).filter_by(user_id=user_id).where(is_open).options(joinedload(Sanction.moderator))
    sanctions = db.session.scalars(newest_first(query, Sanction.id, cursor, size))
    return page_of([_sanction(each) for each in sanctions], size, lambda row: row.id)


def find_sanction(moderator_id: int, sanction_id: int) -> tuple[PersonRow, SanctionRow]:
    own, sanction = own_games_of(moderator_id), find_row(Sanction, sanction_id, "sanction", lock=False)
    own.expect_no_table_mate(sanction.user_id)
    return _row(db.session.get_one(User, sanction.user_id)), _sanction(sanction)


def _sanction(sanction: Sanction) -> SanctionRow:
    return SanctionRow(
        sanction.id,
        sanction.created_at,
        sanction.kind,
        sanction.reason,
        Named(sanction.moderator_id, sanction.moderator.name),
        sanction.until,
        sanction.lifted_at,
        sanction.is_in_force(now()),
    )


def _row(user: User) -> PersonRow:
    sanction = "banned" if user.banned_at else "suspended" if is_shut_out(user) else "muted" if is_muted(user) else None
    address = shown_address(user.email)
    return PersonRow(user.id, user.name, address, user.role, sanction, user.created_at, user.verified_at)


def _reliability(user: User) -> Reliability:
    figures = select(
        func.count(),
        func.count().filter(Game.status == Status.FINISHED, Player.bot.is_(None), Player.seat.is_not(None)),
        func.count().filter(Player.left_by == LeftBy.CHOICE),
        func.count().filter(Player.left_by == LeftBy.TIMEOUTS),
        func.coalesce(func.sum(Player.timeouts), 0).cast(Integer),  # PostgreSQL would give a decimal
    )
    seats = figures.join_from(Player, Game).where(Player.user_id == user.id, Player.contribution.is_not(None))
    return Reliability(*db.session.execute(seats.where(Game.head.is_not(None))).one())
