"""Choosing the next move, by asking the module that knows the current decision."""

from collections.abc import Iterable

from rules.actions.dice import Roll
from rules.actions.discards import DISCARD
from rules.actions.gold import GOLD_CHOICE
from rules.actions.setup import PLACE_ROUTE, PLACE_SETTLEMENT
from rules.actions.turns import AFTER_ROLL, BEFORE_ROLL, End
from rules.bots.strong import card_play, hands, opening, robbing, trading, twist_moves
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.choice import Choice
from rules.bots.strong.spending import next_purchase
from rules.state.message import Message

ROLL = Choice(Roll.form(), Message("to throw the dice"))
END = Choice(End.form())


def best_choice(analysis: Analysis) -> Choice:
    if trade := trading.trade_move(analysis):
        return trade
    if analysis.may(ROLL.action):
        return _free_pieces(analysis) or card_play.card_before_roll(analysis) or ROLL
    if analysis.may(END.action):
        return (
            twist_moves.free_action(analysis, ending_the_turn=False)
            or card_play.card_after_roll(analysis)
            or next_purchase(analysis)
            or twist_moves.free_action(analysis, ending_the_turn=True)
            or END
        )
    return _best_answer(analysis)


def _free_pieces(analysis: Analysis) -> Choice | None:
    """Pieces left over from Road Building would lapse with the roll."""
    return next_purchase(analysis) if analysis.view.this_turn.free_pieces else None


def _best_answer(analysis: Analysis) -> Choice:
    return next(iter(ranked_answers(analysis, most=1)))


def ranked_answers(analysis: Analysis, most: int) -> Iterable[Choice]:
    """For a decision that one move settles, best first. `most` only saves work: there may be more."""
    kind = analysis.view.task.kind
    if kind == PLACE_SETTLEMENT:
        return opening.first_sites(analysis)
    if kind == PLACE_ROUTE:
        return opening.first_pieces(analysis)
    if kind == DISCARD:
        return hands.discards(analysis, most)
    if kind == GOLD_CHOICE:
        return hands.gold_choices(analysis, most)
    if kind in (BEFORE_ROLL, AFTER_ROLL):  # another seat's turn, in which only the seat's own offers are left
        return [Choice(action, Message("to take back your offer")) for action in analysis.view.legal]
    return robbing.ranked_moves(analysis) if robbing.must_rob(analysis.view) else twist_moves.answers(analysis)


def harmless_choice(analysis: Analysis) -> Choice:
    for choice in (ROLL, END):
        if analysis.may(choice.action):
            return choice
    if offers := trading.open_offers(analysis):
        return trading.refusal(offers[0])
    if robbing.must_rob(analysis.view):
        return robbing.mildest_move(analysis)
    return _best_answer(analysis)
