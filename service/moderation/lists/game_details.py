"""One game as a spectator sees it: seats, clocks, board, log and talk."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

import rules
from rules import View
from rules.state.events import event_from_json
from service.base.database import db
from service.base.errors import Conflict
from service.base.paging import Page, page_of
from service.base.runtime import now
from service.games.history.log import LoggedEvent, events_after, mainline
from service.games.loading import LoadedGame, find_game
from service.games.models import Game, LogEntry, Membership, Player
from service.games.play.waiting_players import can_get_time
from service.moderation.lists.games import substitutes_awaited, trouble_of
from service.moderation.lists.queries import PAGE_SIZE, Named, newest_first
from service.moderation.permissions import own_games_of
from service.pictures.scene import Scene
from service.ratings.results import has_standing_result


@dataclass(frozen=True)
class SeatRow:
    name: str
    seat: str | None
    user_id: int | None
    standing: str
    bot: str | None
    left_by: str | None
    is_in_game: bool
    points: int | None
    cards: int | None
    ask: str | None
    has_a_clock: bool
    deadline: datetime | None
    reserve_seconds: float | None
    away_until: datetime | None
    timeouts: int
    strikes: int


@dataclass(frozen=True)
class Table:
    id: str
    title: str
    status: str
    paused_by: str | None
    trouble: str | None
    scenario: str
    turn_seconds: float
    created_at: datetime
    turn: int | None  # None until it starts
    is_over: bool
    is_own: bool
    seats: Sequence[SeatRow]
    has_rated_result: bool  # one that stands


@dataclass(frozen=True)
class Talk:
    seq: int
    at: datetime
    speaker: Named
    words: str | None
    is_hidden: bool


@dataclass(frozen=True)
class RewindPoint:
    """A move to which a game can be rewound."""

    seq: int
    at: datetime
    text: str
    moves_after: int


def table_of(moderator_id: int, game_id: str) -> Table:
    """In a game of their own, this is all that a moderator sees. A host's powers need it."""
    is_own, loaded = own_games_of(moderator_id).has_game(game_id), LoadedGame(find_game(game_id))
    game, view = loaded.game, loaded.view(None) if loaded.has_started else None
    players = dict.fromkeys([*loaded.players, *(each for each in game.players if each.standing == Membership.INVITED)])
    return Table(
        game.id,
        game.title,
        game.status,
        game.paused_by,
        trouble_of(game, substitutes_awaited([game.id]).get(game.id)),
        game.scenario_slug,
        game.turn_seconds,
        game.created_at,
        view.turn if view else None,
        game.is_over,
        is_own,
        [_seat(player, view, is_own) for player in players],
        has_standing_result(game.id),
    )


def board_of(moderator_id: int, game_id: str) -> Scene:
    loaded = LoadedGame(_find(moderator_id, game_id))
    if not loaded.has_started:
        raise Conflict("not_started", "The board is dealt when the game starts.")
    return Scene(loaded.view(None), loaded.names)


def log_of(moderator_id: int, game_id: str, cursor: int | None = None, size: int = PAGE_SIZE) -> Page[LoggedEvent]:
    """Newest first."""
    loaded = LoadedGame(_find(moderator_id, game_id))
    before = min(cursor or loaded.last_seq + 1, loaded.last_seq + 1)
    after = max(before - size - 1, 0)
    logged = [each for each in events_after(loaded, None, after, size, as_moderator=True).items if each.seq < before]
    return Page(logged[::-1], after + 1 if after else None)


def talk_of(moderator_id: int, game_id: str, cursor: int | None = None, size: int = PAGE_SIZE) -> Page[Talk]:
    """Newest first. Hidden messages are there too, to be judged."""
    game = _find(moderator_id, game_id)
    said = select(LogEntry).where(LogEntry.game_id == game.id, LogEntry.speaker_id.is_not(None))
    talk = []
    for entry in db.session.scalars(newest_first(said, LogEntry.seq, cursor, size)):
        assert entry.speaker_id is not None
        speaker = Named(entry.speaker_id, entry.events[0]["name"])
        talk.append(Talk(entry.seq, entry.created_at, speaker, entry.events[0]["words"], entry.is_hidden))
    return page_of(talk, size, lambda each: each.seq)


def rewind_points(
    moderator_id: int, game_id: str, cursor: int | None = None, size: int = PAGE_SIZE
) -> Page[RewindPoint]:
    """Newest first."""
    loaded = LoadedGame(_find(moderator_id, game_id))
    points, moves_after = [], 0
    for entry in reversed(mainline(loaded)):
        if moves_after and (not cursor or entry.seq < cursor):
            text = rules.event_for(event_from_json(entry.events[0]), None).text(loaded.names)
            points.append(RewindPoint(entry.seq, entry.created_at, text, moves_after))
        if len(points) > size:
            break
        moves_after += bool(entry.line)
    return page_of(points, size, lambda point: point.seq)


def _find(moderator_id: int, game_id: str) -> Game:
    own_games_of(moderator_id).expect_other_game(game_id)
    return find_game(game_id)


def _seat(player: Player, view: View | None, is_own: bool) -> SeatRow:
    seat, clock = player.seat, player.clock
    asks = {wait.seat: wait.ask for wait in rules.waiting(view)} if view and not player.game.is_over else {}
    return SeatRow(
        player.name,
        seat,
        player.user_id,
        player.standing,
        player.bot,
        None if is_own else player.left_by,
        is_in_game=bool(view and seat in view.in_game),
        points=view.points(seat) if view and seat else None,
        cards=view.card_counts[seat] if view and seat else None,
        ask=asks.get(seat) if seat else None,
        has_a_clock=can_get_time(player),
        deadline=clock.deadline,
        reserve_seconds=clock.reserve,
        away_until=player.away_until if player.is_away(now()) else None,
        timeouts=player.timeouts,
        strikes=player.strikes,
    )
