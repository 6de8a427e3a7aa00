"""What a trade with another seat is worth, and on what terms a seat may have it."""

import math
from functools import lru_cache
from typing import NamedTuple

from rules.actions.offers import OfferAccepted
from rules.actions.turns import TurnBegan
from rules.bots.strong.aims import Aim
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.hands import distinct_aims, hand_worth, newly_paid_for
from rules.engine.hosting import turns_in_a_round
from rules.state.cards import NO_CARDS, Cards
from rules.state.seats import Seat
from rules.state.table import Offer, Table

NEAR_WIN = 2  # points from the goal at which nobody gets a card
CLEAR_LEAD = 2
MOST_CARDS_LOST = 2  # to one seat, over all trades with it
OFFERS_ON_TRUST = 3  # of one seat in a turn, where the bot is not told which of them it took

# Gains are shares of the hand's worth.
GAIN_ASKED = 0.05
GAIN_OF_A_CARD = 0.06
GAIN_OF_A_NEEDED_CARD = 0.05  # the hand's worth overlooks one that the bank would sell dearly


class Deal(NamedTuple):
    """A trade as the seat that weighs it sees it."""

    give: Cards
    get: Cards

    @staticmethod
    def taking(offer: Offer) -> "Deal":
        return Deal(offer.get, offer.give)

    @property
    def surplus(self) -> int:
        return self.get.total - self.give.total

    @property
    def has_two_sides(self) -> bool:
        return self.give.shared_with(self.get) == NO_CARDS

    def done_with(self, hand: Cards) -> Cards:
        return hand.minus(self.give).plus(self.get)


def gain(analysis: Analysis, deal: Deal) -> float:
    """The difference of one measure of the hand, so that no circle of trades can seem to gain."""
    return _measure(analysis, deal.done_with(analysis.hand)) - _measure(analysis, analysis.hand)


@lru_cache(maxsize=64)
def _measure(analysis: Analysis, hand: Cards) -> float:
    aims = distinct_aims(analysis)
    missing = hand.lacking(aims[0].price).total if aims else 0
    nearness = math.log(max(hand_worth(analysis, hand, aims), 0.001))
    return nearness + GAIN_OF_A_CARD * hand.total - GAIN_OF_A_NEEDED_CARD * missing


def completed_by(analysis: Analysis, deal: Deal) -> Aim | None:
    """The best aim whose next step the hand pays for after the trade, and not before."""
    return newly_paid_for(distinct_aims(analysis), deal.done_with(analysis.hand), analysis.hand)


def pays_for_best_aim(analysis: Analysis, deal: Deal) -> bool:
    prices = [aim.price for aim in distinct_aims(analysis)[:1]]
    return any(deal.done_with(analysis.hand).covers(price) and not analysis.hand.covers(price) for price in prices)


def is_good(analysis: Analysis, deal: Deal, partner: Seat) -> bool:
    return are_fit_terms(analysis, deal, partner) and gain(analysis, deal) >= GAIN_ASKED


def are_fit_terms(analysis: Analysis, deal: Deal, partner: Seat) -> bool:
    if is_about_to_win(analysis.view, partner):
        return False
    extra = surcharge(analysis, partner, analysis.me)
    return deal.surplus >= extra or (not extra and _is_worth_a_card_more(analysis, deal, partner))


def surcharge(analysis: Analysis, payer: Seat, other: Seat) -> int:
    """A leader pays one card more than it gets, and so does anyone for each trade of the two in this round."""
    return leads(analysis.view, payer, other) + _trades_in_this_round(analysis, payer, other)


def is_about_to_win(table: Table, seat: Seat) -> bool:
    return table.open_points(seat) >= table.scenario.points - NEAR_WIN


def leads(table: Table, seat: Seat, behind: Seat) -> bool:
    points = table.open_points(seat)
    return points >= table.open_points(behind) + CLEAR_LEAD and points >= max(map(table.open_points, table.in_game))


def _is_worth_a_card_more(analysis: Analysis, deal: Deal, partner: Seat) -> bool:
    """Only to pay for the best aim in this very turn, and for less than the bank asks."""
    if deal.surplus != -1 or analysis.me != analysis.view.active or not pays_for_best_aim(analysis, deal):
        return False
    return analysis.income.lots(deal.give) < deal.get.total and _cards_lost_to(analysis, partner) < MOST_CARDS_LOST


def _trades_in_this_round(analysis: Analysis, payer: Seat, other: Seat) -> int:
    if not analysis.events:
        return max(0, analysis.view.this_turn.offers_by.count(payer) - OFFERS_ON_TRUST)
    trades, turns_left = 0, turns_in_a_round(analysis.view)
    for event in reversed(analysis.events):
        turns_left -= isinstance(event, TurnBegan)
        if not turns_left:
            break
        trades += isinstance(event, OfferAccepted) and {event.seat, event.maker} == {payer, other}
    return trades


def _cards_lost_to(analysis: Analysis, partner: Seat) -> int:
    """With no events to go by, the worst is assumed."""
    if not analysis.events:
        return MOST_CARDS_LOST
    lost = 0
    for event in analysis.events:
        if isinstance(event, OfferAccepted) and {event.seat, event.maker} == {analysis.me, partner}:
            makers_loss = event.give.total - event.get.total
            lost += makers_loss if event.maker == analysis.me else -makers_loss
    return lost
