"""A seat's chance to win after a move, from what it can see: an average over imagined states and over chance."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from statistics import fmean

from rules.actions.development import BuyCard
from rules.actions.dice import Roll
from rules.actions.robber import MOVE_ROBBER, Stole
from rules.actions.setup import PLACE_SETTLEMENT
from rules.actions.turns import End
from rules.bots.master.estate import CornerPips
from rules.bots.master.evaluation import Evaluation
from rules.bots.master.placements import likely_sites, placed, placed_until
from rules.bots.master.turn_search import BUILDINGS, PRICES, TurnSearch, card_draws, is_spending
from rules.bots.strong.aims import aims_of
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.robbing import ranked_moves
from rules.bots.strong.spending import ship_move_towards
from rules.engine.counting import CardCount
from rules.engine.imagining import imagine
from rules.engine.moves import apply, play
from rules.engine.views import View, view_for
from rules.frame.forms import Action
from rules.state.refusal import Refusal
from rules.state.state import State

GUESSES = 3
NODES_TO_APPRAISE = 60  # for each action and guess
ROBBERIES_AFTER_A_KNIGHT = 3


def appraise(view: View, count: CardCount | None, actions: Sequence[Action], seed: int = 0) -> list[float]:
    """The viewer's chance to win after each of these legal actions, with the best play found for the rest of the turn.

    All are judged on the same imagined states, so their differences are closer to the truth than their levels.
    """
    lookahead = Lookahead(Analysis(view, seed), count)

    def chance_after(action: Action) -> float:
        chance = lookahead.chance_after(action, NODES_TO_APPRAISE)
        # The evaluation may rate the cards for a building above the building, but waiting hardly ever pays.
        buildings = [each for each in view.legal if each.type in BUILDINGS] if action.form == End.form else []
        return min(chance, max(map(chance_after, buildings))) if buildings else chance

    return list(map(chance_after, actions))


class Lookahead:
    def __init__(self, analysis: Analysis, count: CardCount | None = None) -> None:
        self.analysis = analysis
        self.me = analysis.me
        self.count = count
        self.evaluation = Evaluation()

    @cached_property
    def guesses(self) -> list[State]:
        view = self.analysis.view
        seed = (self.analysis.seed * 10_000 + view.stage) * GUESSES  # the same all through a turn
        count = self.count or self.analysis.count
        return [imagine(view, seed + number, count) for number in range(1 if view.in_setup else GUESSES)]

    @cached_property
    def search(self) -> TurnSearch:
        """The aims of `strong` show it the purchases that take several steps, and the ships worth moving."""
        ventures = []
        for aim in aims_of(self.analysis):
            steps = list(dict.fromkeys([*aim.pieces, aim.last]))
            if len(steps) > 1 and aim.last.type in PRICES:
                ventures.append(steps)
            if move := ship_move_towards(self.analysis, aim):
                ventures += [[move.action], [move.action, *steps[1:]]]
        return TurnSearch(self.me, self.evaluation, ventures)

    def chance_after(self, action: Action, nodes: int = 0) -> float:
        """`nodes` is for the search of the rest of the turn. With none, the evaluation judges the hand as it is."""
        chances = []
        for guess in self.guesses:
            try:
                chances.append(self._expected(guess, action, nodes))
            except Refusal:  # it hangs on a hidden card, as an offer whose maker may be unable to pay
                chances.append(self._chance_in(guess, nodes))
        return fmean(chances)

    def _expected(self, state: State, action: Action, nodes: int) -> float:
        return sum(share * self._chance_in(after, nodes) for share, after in self._outcomes(state, action))

    def _outcomes(self, state: State, action: Action) -> Iterator[tuple[float, State]]:
        if action.form == Roll.form:
            yield 1.0, state  # the evaluation has learnt what a roll is worth
            return
        if action.form == BuyCard.form:
            yield from card_draws(state, self.me)
            return
        move = play(state, self.me, action)
        victim = next((event.victim for event in move.events if isinstance(event, Stole)), None)
        if victim is None or len(move.results) != 1:
            yield 1.0, move.state
            return
        hand = state.hands[victim]
        for resource, held in hand.items():
            yield held / hand.total, apply(state, self.me, action, [resource])[0]

    def _chance_in(self, state: State, nodes: int) -> float:
        if state.in_setup and not state.winner:
            return self._chance_in_setup(state)
        if nodes and is_spending(state, self.me):
            return self.search.best_line(state, nodes).chance
        if nodes and not state.winner and state.task[:2] == (MOVE_ROBBER, self.me):
            moves = ranked_moves(Analysis(view_for(state, self.me), self.analysis.seed))[:ROBBERIES_AFTER_A_KNIGHT]
            return max(self._expected(state, move.action, nodes // len(moves)) for move in moves)
        return self.evaluation.chances(state)[self.me]

    def _chance_in_setup(self, state: State) -> float:
        """The rivals take the sites that they are likely to, and the seat then takes the best partner for its own."""
        state = placed_until(replace(state, debts=()), self.me)
        has_next = bool(state.course) and state.task.kind == PLACE_SETTLEMENT
        sites = likely_sites(state, CornerPips(state.board)) if has_next else []
        return max(
            self.evaluation.chances(each)[self.me] for each in [placed(state, site) for site in sites] or [state]
        )
