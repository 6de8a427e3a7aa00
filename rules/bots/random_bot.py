"""The baseline: any legal move."""

import random

from rules.bots.advisor import Advisor
from rules.engine.views import View
from rules.frame.forms import Action


class RandomBot(Advisor):
    def choose(self, view: View) -> Action:
        moment = f"{self.seed} {view.stage} {view.hand} {view.this_turn.dice} {len(view.legal)}"
        return random.Random(moment).choice(view.legal)
