"""Who advises a seat: its bot, or for a person the best one."""

import rules
from rules import Advisor
from rules.bots.roster import BEST_BOT
from service.games.models import Player


def advisor_for(player: Player) -> Advisor:
    # Never seeded from the game's secret, which a bot's choices could then betray.
    return rules.BOTS[player.bot or BEST_BOT](rules.SEATS.index(player.seat) if player.seat else 0)
