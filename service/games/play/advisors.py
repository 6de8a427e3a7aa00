"""Who advises a seat: its bot, or for a person the best one."""

from collections.abc import Sequence

import rules
from rules import Advisor, Event
from rules.bots.roster import BEST_BOT
from service.games.history.counting import events_to_count
from service.games.loading import LoadedGame
from service.games.models import Player


def advisor_for(player: Player) -> Advisor:
    # Never seeded from the game's secret, which a bot's choices could then betray.
    return rules.BOTS[player.bot or BEST_BOT](rules.SEATS.index(player.seat) if player.seat else 0)


def informed_advisor(loaded: LoadedGame, player: Player, ahead: Sequence[Event] = ()) -> Advisor:
    """It reads the log, so ask for it only to choose or suggest. `ahead` are the events of moves not yet made."""
    events = events_to_count(loaded, player)
    if loaded.game.card_counting:
        events += (rules.event_for(event, player.seat) for event in ahead)
    return advisor_for(player).informed(events, bots=[each.seat for each in loaded.players if each.bot and each.seat])
