"""The `easy` bot: `strong` at a gentler pace. It makes no foolish move, but leaves the best to others."""

import random

from rules.actions.setup import PLACE_SETTLEMENT
from rules.actions.turns import End
from rules.bots.strong import StrongBot
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.opening import first_sites
from rules.bots.strong.robbing import mildest_move, must_rob
from rules.engine.views import View
from rules.frame.forms import Action

SITES_LEFT_TO_OTHERS = 0.2  # the best share of the free sites
SITES_TO_PICK_FROM = 4


class EasyBot(StrongBot):
    def choose(self, view: View) -> Action:
        analysis = Analysis(view, self.seed)
        if view.task.kind == PLACE_SETTLEMENT:
            return _modest_site(analysis)
        if must_rob(view):
            return mildest_move(analysis).action
        usual = super().choose(view)
        is_crowded = view.hand.total > view.scenario.hand_limit
        return End.form() if usual.type == "trade" and not is_crowded else usual


def _modest_site(analysis: Analysis) -> Action:
    sites = first_sites(analysis)
    modest = sites[int(SITES_LEFT_TO_OTHERS * len(sites)) :][:SITES_TO_PICK_FROM]
    return random.Random(f"{analysis.seed} {analysis.view.stage}").choice(modest).action
