"""Void the invitations that a host sent on to another address. The release stored them as merely declined."""

import logging
from collections.abc import Sequence
from itertools import combinations
from typing import Any

from migrations.batches import Row
from migrations.rows_0002.stored_games import StoredGames

log = logging.getLogger(__name__)


def void_readdressed(stored: StoredGames) -> None:
    """Only in lobbies, open or closed: once a game has started, no guest who declined can come back."""

    def void(game: Row) -> None:
        players = stored.players_of(game.id)
        events = [each.event for each in stored.announcements_of(game.id)]
        for guest in players:
            if guest.standing != "declined" or guest.contribution is not None:  # whoever joined has a contribution
                continue
            deeds = _deeds(events, "host_acted", _readdressing(guest))
            if not deeds:
                continue
            if not _left_otherwise(guest.name, events) or any(_fit(deed, players) == {guest.id} for deed in deeds):
                stored.connection.execute(stored.players.update().filter_by(id=guest.id).values(left_by="host"))
            else:
                log.warning(
                    "Game %s does not show whether player %s declined or a namesake did, so they may still join.",
                    game.id,
                    guest.id,
                )

    stored.convert(stored.games.c.snapshot.is_(None), void, lacking="a check of its invitations")


def _readdressing(guest: Row) -> str:
    return f"sent the invitation of {guest.name} to another address, as "


def _deeds(events: Sequence[dict[str, Any]], event_type: str, opening: str) -> list[str]:
    return [event["deed"] for event in events if event["type"] == event_type and event["deed"].startswith(opening)]


def _left_otherwise(name: str, events: Sequence[dict[str, Any]]) -> bool:
    """The log has only names, and an address and its correction often give the same one."""
    withdrew = any(event["type"] in ("declined", "lapsed") and event["name"] == name for event in events)
    return withdrew or bool(_deeds(events, "moderator_acted", f"took {name} off the list"))


def _fit(deed: str, players: Sequence[Row]) -> set[int]:
    """The guests whom the deed can mean, given that the new guest was invited later."""
    return {old.id for old, new in combinations(players, 2) if deed == _readdressing(old) + new.name}
