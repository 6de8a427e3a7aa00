"""The bots by name."""

from collections.abc import Mapping

from rules.bots.advisor import Advisor
from rules.bots.random_bot import RandomBot
from rules.bots.strong import StrongBot

BOTS: Mapping[str, type[Advisor]] = {"random": RandomBot, "strong": StrongBot}
BEST_BOT = "strong"
