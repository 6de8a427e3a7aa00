"""The `master` bot as an `Advisor`."""

from collections.abc import Sequence
from itertools import islice

from rules.actions.setup import PLACE_SETTLEMENT
from rules.actions.turns import End
from rules.bots.master.bargaining import best_offer
from rules.bots.master.lookahead import Lookahead
from rules.bots.master.turn_search import CARD_PLAYS, PRICES, Bias
from rules.bots.strong import StrongBot
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.choice import Choice
from rules.bots.strong.opening import first_sites
from rules.bots.strong.policy import best_choice
from rules.bots.strong.robbing import must_rob, ranked_moves
from rules.bots.strong.trading import open_offers
from rules.engine.views import View
from rules.frame.forms import Action

NODES_A_SECOND = 1000
HEXES_AT_FULL_SPEED = 100  # on a larger map a node takes longer
MOST_SECONDS = 0.2
SITES_TRIED = 14
ROBBERIES_TRIED = 6
SEARCHED = (*PRICES, *CARD_PLAYS, "trade", "move", "end")
# Factors on the odds of winning. The evaluation errs by about so much, and a search would seek out its errors.
TRUST_IN_STRONG = 1.25
TRUST_IN_A_POINT = 1.5
POINTS_IN_ONE_TURN = 4


class MasterBot(StrongBot):
    def choose(self, view: View) -> Action:
        analysis = self.analysis(view)
        lookahead = Lookahead(analysis)
        if open_offers(analysis):
            return best_choice(analysis).action
        if view.task.kind == PLACE_SETTLEMENT:
            return _best(lookahead, list(islice(first_sites(analysis), SITES_TRIED)), self._nodes(view))
        if must_rob(view):
            return _best(lookahead, ranked_moves(analysis)[:ROBBERIES_TRIED], self._nodes(view))
        if not analysis.may(End.form()):
            return best_choice(analysis).action
        if offer := best_offer(lookahead):
            return offer
        usual = best_choice(Analysis(view, self.seed, self.events)).action  # told of no bots, it makes no offers
        return _spending(lookahead, usual, self._nodes(view))

    def _nodes(self, view: View) -> int:
        seconds = MOST_SECONDS if self.seconds is None else min(self.seconds, MOST_SECONDS)
        return int(NODES_A_SECOND * seconds * min(1, HEXES_AT_FULL_SPEED / len(view.board.terrain)))


def _best(lookahead: Lookahead, choices: Sequence[Choice], nodes: int) -> Action:
    """The best of as many as there is time for. They come in the order in which `strong` likes them."""
    chances = {}
    for choice in choices:
        if lookahead.evaluation.evaluated < nodes:
            chances[choice.action] = lookahead.chance_after(choice.action)
    return max(chances, key=chances.__getitem__, default=choices[0].action)


def _spending(lookahead: Lookahead, usual: Action, nodes: int) -> Action:
    """What `strong` would do, unless the search finds something clearly better."""
    analysis = lookahead.analysis
    # The evaluation knows what sites are worth, but not how near a twist's other goals are.
    is_blind = any(goal.kind != "settle" for goal in analysis.goals)
    has_no_choice = len(analysis.view.legal) == 1 or not nodes
    if has_no_choice or usual.type not in SEARCHED or (is_blind and analysis.points_to_go > POINTS_IN_ONE_TURN):
        return usual
    line = lookahead.search.best_line(lookahead.guesses[0], nodes, Bias(usual, TRUST_IN_STRONG, TRUST_IN_A_POINT))
    return usual if is_blind and line.chance < 1 else line.first
