"""Moves that a twist adds, judged by its goals and by trying them."""

from rules.bots.advisor import TO_PLAY_ON
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.choice import Choice
from rules.bots.strong.income import Income
from rules.bots.strong.phrases import hex_words, site_words
from rules.engine.moves import apply
from rules.frame.forms import Action
from rules.state.cards import NO_CARDS, Cards
from rules.state.message import Message
from rules.state.seats import Seat
from rules.state.state import State

TYPICAL_SPENDING = Cards(wood=3, brick=2, wool=3, grain=4, ore=4)  # about what a seat buys with, in the long run


def free_action(analysis: Analysis, *, ending_the_turn: bool) -> Choice | None:
    """The best goal that costs nothing and is legal now. Those that end the turn must wait until all else is done."""
    goals = [goal for goal in analysis.goals if goal.kind == "act" and goal.worth > 0 and not goal.cost]
    for goal in sorted(goals, key=lambda goal: -goal.worth):
        if goal.action and analysis.may(goal.action):
            after, _ = apply(analysis.imagined, analysis.me, goal.action)
            if (after.stage != analysis.view.stage or bool(after.winner)) == ending_the_turn:
                return Choice(goal.action, goal.why, next(iter(goal.action.places), None))
    return None


def answers(analysis: Analysis) -> list[Choice]:
    """Every legal answer to a decision that a twist adds, best first."""
    ranked = sorted(analysis.view.legal, key=lambda action: -_worth(analysis, action))
    return [Choice(action, _why(analysis, action), next(iter(action.places), None)) for action in ranked]


def _worth(analysis: Analysis, action: Action) -> float:
    after, _ = apply(analysis.imagined, analysis.me, action)
    rivals = sum(_strength(after, rival) for rival in analysis.rivals) / len(analysis.rivals)
    return analysis.advised_worth(action) + _strength(after, analysis.me) - rivals / 2


def _strength(state: State, seat: Seat) -> float:
    """Points, and the pace at which the seat's numbers and harbours pay for things."""
    pace = 100 / Income.of(state, seat).rolls_to_pay(NO_CARDS, TYPICAL_SPENDING)
    return state.open_points(seat) + pace + state.card_count(seat) / 10


def _why(analysis: Analysis, action: Action) -> Message:
    if why := analysis.advised_why(action):
        return why
    board = analysis.view.board
    for place in action.places:
        if place in board.grid.corners:
            return Message("for the corner on {site}", site=site_words(board, place))
        land = [hex_ for hex_ in board.grid.hexes_at.get(place, (place,)) if hex_ in board.land]
        if land and place in board.grid.edges:
            return Message("for the edge by {hex}", hex=hex_words(board, land[0]))
        if land:
            return Message("for {hex}", hex=hex_words(board, land[0]))
    return TO_PLAY_ON
