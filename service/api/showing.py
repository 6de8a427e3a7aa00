"""A game and its events as one caller sees them. All that is said of the position comes from that caller's view."""

from datetime import datetime, timedelta
from typing import Any

import rules
from rules import Event, View
from service.api.schemas.answers import EventSchema, GameSchema
from service.base.runtime import now
from service.games.history import Told
from service.games.match import Match
from service.games.models import Player, Status
from service.orders.book import Book

NOTICES_SHOWN = 10

_GAME = GameSchema()
_EVENT = EventSchema()


def show_game(match: Match, viewer: Player | None, previewed: View | None = None) -> dict[str, Any]:
    """With no viewer, as a spectator sees it."""
    game, book = match.game, viewer.book if viewer else Book()
    shown: dict[str, Any] = {
        "id": game.id,
        "title": game.title,
        "status": game.status,
        "version": game.version,
        "scenario": game.scenario_slug,
        "options": game.options,
        "turn_seconds": int(game.turn_seconds) if game.turn_seconds % 1 == 0 else game.turn_seconds,
        "pace": game.pace,
        "reserve_seconds": game.reserve_seconds,
        "trade_seconds": game.trade_seconds,
        "weekend_pause": game.weekend_pause,
        "away_days": game.away_days,
        "open_seats": game.open_seats,
        "allows_spectators": game.allows_spectators,
        "created_at": game.created_at,
        "commitment": game.commitment,
        "players": [_player(player, viewer) for player in match.players],
        "last_seq": game.last_seq,
        "you": viewer.seat if viewer else None,
        "waiting": [],
        "position": None,
        "legal": [],
        "orders": [{"number": order.number, "type": order.type, "command": order.command} for order in book.orders],
        "notices": [{"seq": notice.seq, "text": notice.text} for notice in book.notices[-NOTICES_SHOWN:]],
    }
    if game.is_over:
        shown["secret"] = game.secret
    if match.has_started:
        view = previewed or match.view(viewer)
        shown["position"] = rules.position(view)
        if game.status == Status.PLAYING:
            shown["waiting"] = [_wait(match, wait, is_preview=bool(previewed)) for wait in rules.waiting(view)]
            shown["legal"] = [action.to_json() for action in view.legal] if viewer and viewer.is_person else []
    dumped: dict[str, Any] = _GAME.dump(shown)
    return dumped


def show_event(told: Told) -> dict[str, Any]:
    dumped: dict[str, Any] = _EVENT.dump({**told.event.to_json(), "seq": told.seq, "text": told.text, "at": told.at})
    return dumped


def show_loose_event(event: Event, match: Match) -> dict[str, Any]:
    """One that is shown apart from the log, and so has no `seq`."""
    return event.to_json() | {"text": event.text(match.names)}


def _player(player: Player, viewer: Player | None) -> dict[str, Any]:
    return {
        "name": player.name,
        "seat": player.seat,
        "standing": player.standing,
        "bot": player.bot,
        "is_bot": player.bot is not None or bool(player.user and player.user.is_bot),
        "away_until": player.away_until if player.is_away(now()) else None,
        "is_you": player is viewer,
    }


def _wait(match: Match, wait: rules.Wait, *, is_preview: bool) -> dict[str, Any]:
    deadline = match.player_at(wait.seat).clock.deadline or _full_turn_from(match, now() if is_preview else None)
    return {"seat": wait.seat, "for": wait.waiting_for, "ask": wait.ask, "deadline": deadline}


def _full_turn_from(match: Match, start: datetime | None) -> datetime:
    """For a seat with no running clock, such as a bot's. It counts from the last event, so the `ETag` holds still."""
    start = start or match.entry(match.last_seq).created_at
    return start + timedelta(seconds=match.game.turn_seconds)
