"""The count of cards that one viewer gets, in mail, on the site and in the API. Bots count from the same events."""

import rules
from rules import CardCount, Event
from service.games.history.log import latest_events
from service.games.loading import LoadedGame
from service.games.models import Player

MOVES_COUNTED = 600  # more than most games have; in a longer one, earlier moves tell little about the hands


def events_to_count(loaded: LoadedGame, viewer: Player | None) -> list[Event]:
    if not loaded.game.card_counting:
        return []
    return latest_events(loaded, viewer.seat if viewer else None, MOVES_COUNTED)


def card_count(loaded: LoadedGame, viewer: Player | None) -> CardCount | None:
    """None in a game that was made without it."""
    if not loaded.game.card_counting:
        return None
    return rules.count_cards(loaded.view(viewer), events_to_count(loaded, viewer))
