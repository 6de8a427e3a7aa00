"""The bots by name."""

from collections.abc import Mapping

from rules.bots.advisor import Advisor
from rules.bots.random_bot import RandomBot

BOTS: Mapping[str, type[Advisor]] = {"random": RandomBot}
BEST_BOT = "random"
