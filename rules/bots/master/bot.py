"""The `master` bot as an `Advisor`."""

from collections.abc import Sequence

from rules.actions.setup import PLACE_SETTLEMENT
from rules.actions.turns import End
from rules.bots.master.lookahead import Lookahead
from rules.bots.master.turn_search import CARD_PLAYS, PRICES
from rules.bots.strong import StrongBot
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.opening import first_sites
from rules.bots.strong.robbing import must_rob, ranked_moves
from rules.engine.views import View
from rules.frame.forms import Action

NODES_A_SECOND = 1000
USUAL_SECONDS = 0.3
SITES_TRIED = 14
ROBBERIES_TRIED = 8
SEARCHED = (*PRICES, *CARD_PLAYS, "trade", "move", "end")


class MasterBot(StrongBot):
    def choose(self, view: View) -> Action:
        usual = super().choose(view)
        if len(view.legal) == 1:
            return usual
        analysis = Analysis(view, self.seed)
        lookahead = Lookahead(analysis, self.count(view))
        if view.task.kind == PLACE_SETTLEMENT:
            return self._best(lookahead, [choice.action for choice in first_sites(analysis)[:SITES_TRIED]])
        if must_rob(view):
            return self._best(lookahead, [choice.action for choice in ranked_moves(analysis)[:ROBBERIES_TRIED]])
        if analysis.may(End.form()) and usual.type in SEARCHED and all(g.kind == "settle" for g in analysis.goals):
            line = lookahead.search.best_line(lookahead.guesses[0], self._nodes)
            return line.actions[0] if line.actions else End.form()
        return usual

    @property
    def _nodes(self) -> int:
        return int(NODES_A_SECOND * min(USUAL_SECONDS, USUAL_SECONDS if self.seconds is None else self.seconds))

    def _best(self, lookahead: Lookahead, actions: Sequence[Action]) -> Action:
        """The best of as many as there is time for. They come in the order in which `strong` likes them."""
        chances = {}
        for action in actions:
            chances[action] = lookahead.chance_after(action)
            if lookahead.evaluation.evaluated >= self._nodes:
                break
        return max(chances, key=chances.__getitem__)
