"""The `master` bot: `strong`, with a search wherever a learnt evaluation knows better.

`evaluation` gives each seat's chance to win from its `features`. `lookahead` and `turn_search` try moves on imagined
states, and `bot` decides when to trust them.
"""

from rules.bots.master.bot import MasterBot
from rules.bots.master.evaluation import win_chances
from rules.bots.master.lookahead import appraise

__all__ = ["MasterBot", "appraise", "win_chances"]
