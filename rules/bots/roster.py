"""The bots by name."""

from collections.abc import Mapping

from rules.bots.advisor import Advisor
from rules.bots.easy import EasyBot
from rules.bots.master import MasterBot
from rules.bots.random_bot import RandomBot
from rules.bots.strong import StrongBot

BOTS: Mapping[str, type[Advisor]] = {"random": RandomBot, "easy": EasyBot, "strong": StrongBot, "master": MasterBot}
BEST_BOT = "strong"  # the best that advises: it writes the ready-made replies, and a count of bots gives it
