"""Finding games."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Select, or_, select, union
from sqlalchemy.orm import aliased, load_only

from service.base.backlogs import late_before
from service.base.database import db
from service.base.paging import Page, page_of
from service.base.queries import unindexed
from service.base.runtime import now
from service.games.models import UNFINISHED, Game, LogEntry, Membership, PausedBy, Player, Status
from service.games.strikes import STRUCK_OUT, has_struck_out
from service.moderation.lists.queries import PAGE_SIZE, contains, expect_one_of, people_called, search_words
from service.moderation.models import AuditEntry
from service.moderation.permissions import expect_moderator

STALLED = "stalled"
STATES = (STALLED, *Status)
STRIKES_WHEN_ABSENT = 2
LONG_PAUSE = timedelta(days=14)

_PAUSERS: dict[str | None, str] = {PausedBy.FAULT: "a fault", PausedBy.MODERATOR: "a moderator"}


@dataclass(frozen=True)
class Seated:
    name: str
    seat: str | None
    user_id: int | None
    bot: str | None
    deadline: datetime | None


@dataclass(frozen=True)
class GameRow:
    id: str
    title: str
    status: str
    scenario: str
    created_at: datetime
    players: Sequence[Seated]
    trouble: str | None


def list_games(
    moderator_id: int,
    *,
    search: str | None = None,
    state: str | None = None,
    user_id: int | None = None,
    cursor: int | None = None,
    size: int = PAGE_SIZE,
) -> Page[GameRow]:
    """Newest first. `search` is a game's id or link, a part of its title, or a player's name or address."""
    expect_moderator(moderator_id)
    query = select(Game.id)
    if words := search_words(search):
        query = query.where(_matches(words))
    if user_id:
        query = query.where(Game.id.in_(select(Player.game_id).filter_by(user_id=user_id)))
    if state:
        expect_one_of(state, STATES, "state of a game")
        status = unindexed(Game.status) if user_id or words else Game.status
        query = query.where(Game.id.in_(stalled_games()) if state == STALLED else status == state)
    skipped = cursor or 0  # a game's id is random, so the cursor counts rows
    ids = db.session.scalars(query.order_by(Game.created_at.desc(), Game.id.desc()).offset(skipped).limit(size + 1))
    page = page_of(ids.all(), size, lambda _: skipped + size)
    shown = load_only(Game.title, Game.status, Game.scenario_slug, Game.created_at, Game.paused_by, Game.due_at)
    games = {game.id: game for game in db.session.scalars(select(Game).options(shown).where(Game.id.in_(page.items)))}
    substitutes = substitutes_awaited(page.items)
    return Page([_row(games[game_id], substitutes.get(game_id)) for game_id in page.items], page.next)


def stalled_games() -> Select[Any]:
    """The ids of games that are overdue or paused, or whose player has vanished or waits for a substitute."""
    last_event = (
        select(LogEntry.created_at).where(LogEntry.game_id == Game.id, LogEntry.seq == Game.last_seq).scalar_subquery()
    )
    is_forgotten = or_(Game.paused_by != PausedBy.AGREEMENT, last_event < now() - LONG_PAUSE)
    is_playing = select(Game.id).where(Game.id == Player.game_id, Game.status == Status.PLAYING).exists()
    stalled = union(
        select(Game.id).where(Game.due_at < late_before()),
        select(Game.id).where(Game.status == Status.PAUSED, is_forgotten),
        select(Player.game_id).where(
            Player.strikes >= STRIKES_WHEN_ABSENT,
            Player.bot.is_(None),
            ~STRUCK_OUT,
            Player.seat.is_not(None),
            is_playing,
        ),
        _substitutes_not_seated().with_only_columns(Player.game_id),
    ).subquery()
    return select(stalled.c.id)


def _substitutes_not_seated() -> Select[Any]:
    """Those whom a moderator invited, while no one has come for the seat."""
    holder = aliased(Player)
    few_games = select(AuditEntry.game_id).filter_by(act="invite_substitute")  # spares a scan of all that run
    is_wanted = or_(Player.standing == Membership.INVITED, holder.bot.is_not(None), holder.strikes > 0)
    return (
        select(Player)
        .join(Game)
        .join(holder, (holder.game_id == Player.game_id) & (holder.seat == Player.replaces) & (holder.id < Player.id))
        .where(Player.game_id.in_(few_games), unindexed(Game.status).in_(UNFINISHED))
        .where(Player.invited_by_moderator, Player.contribution.is_(None), is_wanted)
    )


def substitutes_awaited(game_ids: Sequence[str]) -> dict[str, Player]:
    """The latest of each game."""
    guests = _substitutes_not_seated().where(Player.game_id.in_(game_ids)).order_by(Player.id)
    return {guest.game_id: guest for guest in db.session.scalars(guests)}


def trouble_of(game: Game, substitute: Player | None) -> str | None:
    if game.status == Status.PAUSED:
        return f"Paused by {_PAUSERS.get(game.paused_by, 'its players')}."
    if game.due_at and game.due_at < late_before():
        return "Overdue: the worker has not attended to it."
    if substitute and substitute.standing == Membership.INVITED:
        return f"{substitute.name} has not yet answered the invitation to take over {substitute.replaces}."
    if substitute:
        return f"{substitute.name} will not take over {substitute.replaces}, which still needs a substitute."
    for player in game.players if game.status == Status.PLAYING else ():
        if player.is_person and player.strikes >= STRIKES_WHEN_ABSENT and not has_struck_out(player):
            return f"{player.name} has run out of time {player.strikes} times in a row."
    return None


def _matches(words: str) -> ColumnElement[bool]:
    return or_(
        Game.id == words.rstrip("/").rpartition("/")[2].lower(),
        contains(Game.title, words),
        Game.id.in_(select(Player.game_id).where(Player.user_id.in_(people_called(words)))),
    )


def _row(game: Game, substitute: Player | None) -> GameRow:
    players = [
        Seated(player.name, player.seat, player.user_id, player.bot, player.deadline)
        for player in game.players
        if player.standing != Membership.DECLINED
    ]
    return GameRow(
        game.id, game.title, game.status, game.scenario_slug, game.created_at, players, trouble_of(game, substitute)
    )
