"""The best way to spend a hand in one turn: a beam search in which a step is a purchase with its bank trades."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.actions.bank import BankTrade
from rules.actions.building import BuildCity, BuildRoad, BuildShip, Settle
from rules.actions.development import BuyCard
from rules.actions.turns import AFTER_ROLL, End
from rules.bots.master.evaluation import Evaluation
from rules.bots.strong.income import Income
from rules.engine.legal import legal_actions
from rules.engine.moves import apply
from rules.frame.forms import Action
from rules.state.cards import NO_CARDS, Cards
from rules.state.refusal import Refusal
from rules.state.seats import Seat
from rules.state.state import State
from rules.state.table import AWARD_POINTS

PRICES = {rule.form.type: rule.cost for rule in (BuildCity, Settle, BuyCard, BuildRoad, BuildShip)}
BUILDINGS = (BuildCity.form.type, Settle.form.type)
PIECES = (BuildRoad.form.type, BuildShip.form.type)
CARD_PLAYS = ("play_monopoly", "play_plenty", "play_roads")
BEAM = 3
MOST_STEPS = 7

Step = tuple[tuple[Action, ...], State]  # moves, and where they lead


class Line(NamedTuple):
    """Moves of one turn, the state after them, and the seat's chance to win if it ends the turn there."""

    seat: Seat
    chance: float
    actions: tuple[Action, ...]
    state: State
    is_open: bool = True  # False once chance has had a say: the search must not build on a lucky guess

    @property
    def first(self) -> Action:
        return self.actions[0] if self.actions else End.form()


class Bias(NamedTuple):
    """Factors on a line's odds: for beginning with the favoured action, and for each point that cannot be lost."""

    action: Action | None = None
    for_action: float = 1.0
    for_a_point: float = 1.0

    def merit(self, line: Line) -> tuple[float, int]:
        state = line.state
        safe_points = state.open_points(line.seat) - AWARD_POINTS * list(state.trophies.values()).count(line.seat)
        factor = self.for_a_point**safe_points * (self.for_action if line.first == self.action else 1)
        odds = line.chance / (1 - line.chance) if line.chance < 1 else math.inf
        return factor * odds, -len(line.actions)


NO_BIAS = Bias()


def is_spending(state: State, seat: Seat) -> bool:
    return not state.winner and state.task[:2] == (AFTER_ROLL, seat)


class TurnSearch:
    """`ventures` are runs of moves that pay only as a whole, such as the roads to a site and the settlement."""

    def __init__(self, seat: Seat, evaluation: Evaluation, ventures: Sequence[Sequence[Action]] = ()) -> None:
        self.seat = seat
        self.evaluation = evaluation
        self.ventures = ventures

    def best_line(self, state: State, nodes: int, bias: Bias = NO_BIAS) -> Line:
        """The best that is found within about so many evaluations. With no actions, it is to end the turn."""
        limit = self.evaluation.evaluated + nodes
        best = Line(self.seat, self.chance_at_end(state), (), state)
        beam, seen = [best], set[Hashable]()
        for _ in range(MOST_STEPS):
            found = []
            for line in beam:
                for actions, after in self._steps(line.state, None if line.actions else bias.action):
                    identity = self._identity(after), (line.actions + actions)[0] == bias.action
                    if identity not in seen:
                        seen.add(identity)
                        found.append(self._longer(line, actions, after))
                    if self.evaluation.evaluated >= limit:
                        return max([best, *found], key=bias.merit)
            best = max([best, *found], key=bias.merit)
            if best.chance == 1:
                break
            beam = _most_promising(found, bias)
        return best

    def chance_at_end(self, state: State) -> float:
        if is_spending(state, self.seat):
            state, _ = apply(state, self.seat, End.form())
        return self.evaluation.chances(state)[self.seat]

    def _identity(self, state: State) -> Hashable:
        seat = self.seat
        pieces = state.settlements[seat], state.cities[seat], state.roads[seat], state.ships[seat]
        return pieces, state.hands[seat], state.development[seat]

    def _longer(self, line: Line, actions: tuple[Action, ...], after: State) -> Line:
        if actions[-1].form == BuyCard.form:
            before = self._after(line.state, actions[:-1])
            chance = sum(share * self.chance_at_end(drawn) for share, drawn in card_draws(before, self.seat))
            return Line(self.seat, chance, line.actions + actions, after, is_open=False)
        is_open = is_spending(after, self.seat) and after.draws == line.state.draws
        return Line(self.seat, self.chance_at_end(after), line.actions + actions, after, is_open)

    def _after(self, state: State, actions: Sequence[Action]) -> State:
        for action in actions:
            state, _ = apply(state, self.seat, action)
        return state

    def _steps(self, state: State, favoured: Action | None) -> Iterator[Step]:
        """The favoured one and those that bring points come first, in case the search is cut short."""
        if favoured and favoured.form != End.form:
            yield (favoured,), self._after(state, [favoured])
        income, legal = Income.of(state, self.seat), legal_actions(state, self.seat)
        yield from self._purchases(state, income, legal, BUILDINGS)
        for venture in self.ventures:
            if step := self._venture(state, income, venture):
                yield step
        yield from self._purchases(state, income, legal, ("buy_card", *PIECES))
        is_crowded = state.card_count(self.seat) > state.scenario.hand_limit
        for action in legal:
            if action.type in CARD_PLAYS or (is_crowded and action.form == BankTrade.form):
                yield (action,), self._after(state, [action])

    def _purchases(self, state: State, income: Income, legal: list[Action], kinds: Sequence[str]) -> Iterator[Step]:
        for kind in kinds:
            is_free = kind in PIECES and state.this_turn.free_pieces
            trades = _trades_for(income, state, self.seat, NO_CARDS if is_free else PRICES[kind])
            if trades is None:
                continue
            try:
                paid = self._after(state, trades)
            except Refusal:
                continue
            for action in legal_actions(paid, self.seat) if trades else legal:
                if action.type == kind:
                    yield (*trades, action), self._after(paid, [action])

    def _venture(self, state: State, income: Income, venture: Sequence[Action]) -> Step | None:
        laid = state.roads[self.seat] | state.ships[self.seat]
        actions = [action for action in venture if not (action.type in PIECES and action.args[0] in laid)]
        price = NO_CARDS
        for action in actions[state.this_turn.free_pieces :]:
            price = price.plus(PRICES.get(action.type, NO_CARDS))
        trades = _trades_for(income, state, self.seat, price)
        if trades is None or not actions:
            return None
        try:
            return (*trades, *actions), self._after(state, [*trades, *actions])
        except Refusal:
            return None


def _most_promising(lines: list[Line], bias: Bias) -> list[Line]:
    """The best few, and those whose gain is still to come: Road Building, and the favoured move on its own."""
    ranked = sorted((line for line in lines if line.is_open), key=bias.merit, reverse=True)
    best, others = ranked[:BEAM], ranked[BEAM:]
    return best + [line for line in others if line.state.this_turn.free_pieces or line.actions == (bias.action,)][:2]


def _trades_for(income: Income, state: State, seat: Seat, price: Cards) -> list[Action] | None:
    """The bank trades after which the hand covers the price; None if there are none."""
    hand = state.hands[seat]
    if hand.total < price.total or not income.can_pay(hand, price):
        return None
    trades = []
    while sides := income.best_trade(price.lacking(hand), hand.lacking(price)):
        trades.append(BankTrade.form(*sides))
        hand = hand.minus(sides[0]).plus(sides[1])
    return trades


def card_draws(state: State, seat: Seat) -> Iterator[tuple[float, State]]:
    """The states after buying a card, each with its share. For all that the seat knows, it may draw a rival's."""
    unseen = [*state.deck, *(card for rival in state.seats_after(seat) for card in state.development[rival])]
    for card, count in sorted(Counter(card if card in ("knight", "point") else "plenty" for card in unseen).items()):
        stacked = replace(state, deck=(card,) * len(state.deck))
        yield count / len(unseen), apply(stacked, seat, BuyCard.form())[0]
