"""A game and its events as one caller sees them. All that is said of the position comes from that caller's view.

They are made as plain JSON, since running a schema over them is slow. A test holds them to their schemas.
"""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

import rules
from rules import Event, View
from rules.engine.legal import ask_of
from rules.state.message import Wording
from rules.state.seats import Seat
from service.api.language import answer_language, answer_wording
from service.base.languages import ENGLISH
from service.base.runtime import now
from service.base.wording import wording_in
from service.games.history.log import LoggedEvent
from service.games.loading import LoadedGame
from service.games.models import Player, Status
from service.games.orders.book import OrderBook

NOTICES_SHOWN = 10


def show_game(loaded: LoadedGame, viewer: Player | None, previewed: View | None = None) -> dict[str, Any]:
    """With no viewer, as a spectator sees it."""
    game, book = loaded.game, viewer.book if viewer else OrderBook()
    shown: dict[str, Any] = {
        "id": game.id,
        "title": game.title,
        "status": game.status,
        "version": game.version,
        "scenario": game.scenario_slug,
        "options": game.options,
        "turn_seconds": int(game.turn_seconds) if game.turn_seconds % 1 == 0 else game.turn_seconds,
        "pace": game.pace,
        "reserve_seconds": float(game.reserve_seconds),
        "trade_seconds": float(game.trade_seconds),
        "weekend_pause": game.weekend_pause,
        "away_days": game.away_days,
        "open_seats": game.open_seats,
        "allows_spectators": game.allows_spectators,
        "card_counting": game.card_counting,
        "rated": game.rated,
        "least_reliability": float(game.least_reliability),
        "league": game.league_id,
        "created_at": game.created_at.isoformat(),
        "commitment": game.commitment,
        **({"secret": game.secret} if game.is_over else {}),
        "players": [_player(player, viewer) for player in loaded.players],
        "last_seq": game.last_seq,
        "you": viewer.seat if viewer else None,
        "waiting": [],
        "position": None,
        "legal": [],
        "orders": [{"number": order.number, "type": order.type, "command": order.command} for order in book.orders],
        "notices": [
            {"seq": notice.seq, "text": caller_wording(loaded).text(notice.text)}
            for notice in book.notices[-NOTICES_SHOWN:]
        ],
    }
    if loaded.has_started:
        view = previewed or loaded.view(viewer)
        shown["position"] = rules.position(view)
        if game.status == Status.PLAYING:
            shown["waiting"] = [_wait(loaded, view, wait, is_preview=bool(previewed)) for wait in rules.waiting(view)]
            shown["legal"] = [action.to_json() for action in view.legal] if viewer and viewer.is_person else []
    return shown


def caller_wording(loaded: LoadedGame) -> Wording:
    return wording_in(answer_language(), names=loaded.names)


def show_event(logged: LoggedEvent) -> dict[str, Any]:
    text = answer_wording(logged.names).heading(logged.sentence)
    common = {"seq": logged.seq, "type": logged.event.type, "text": text, "at": logged.at.isoformat()}
    return common | {key: value for key, value in logged.event.to_json().items() if key not in common}


def show_loose_event(event: Event, names: Mapping[Seat, str]) -> dict[str, Any]:
    """One that is shown apart from the log, and so has no `seq`."""
    return event.to_json() | {"text": answer_wording(names).heading(event.sentence())}


def _player(player: Player, viewer: Player | None) -> dict[str, Any]:
    return {
        "name": player.name,
        "seat": player.seat,
        "standing": player.standing,
        "bot": player.bot,
        "is_bot": player.bot is not None or bool(player.user and player.user.is_bot),
        "away_until": player.away_until.isoformat() if player.away_until and player.is_away(now()) else None,
        "is_you": player is viewer,
    }


def _wait(loaded: LoadedGame, view: View, wait: rules.Wait, *, is_preview: bool) -> dict[str, Any]:
    deadline = loaded.player_at(wait.seat).clock.deadline or _full_turn_from(loaded, now() if is_preview else None)
    ask = wait.ask if answer_language() == ENGLISH else answer_wording().text(ask_of(view, wait.seat).heading)
    return {"seat": wait.seat, "for": wait.waiting_for, "ask": ask, "deadline": deadline.isoformat()}


def _full_turn_from(loaded: LoadedGame, start: datetime | None) -> datetime:
    """For a seat with no running clock, such as a bot's. It counts from the last event, so the `ETag` holds still."""
    start = start or loaded.entry(loaded.last_seq).created_at
    return start + timedelta(seconds=loaded.game.turn_seconds)
