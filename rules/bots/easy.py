"""The `easy` bot: `strong` with good manners and less ambition. Its moves make sense, but are often not the best."""

import random

from rules.actions.building import Settle
from rules.actions.offers import Accept
from rules.actions.setup import PLACE_SETTLEMENT
from rules.actions.turns import End
from rules.bots.strong import StrongBot
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.deals import Deal, are_fit_terms, gain
from rules.bots.strong.opening import ranked_sites
from rules.bots.strong.policy import best_choice
from rules.bots.strong.robbing import mildest_move, must_rob
from rules.bots.strong.trading import open_offers
from rules.engine.views import View
from rules.frame.forms import Action
from rules.state.table import Offer

SITES_LEFT_TO_OTHERS = 0.1  # the best share of the free sites
SITES_TO_PICK_FROM = 4
LOSS_AS_A_FAVOUR = 0.15  # the share of its hand's worth


class EasyBot(StrongBot):
    def choose(self, view: View) -> Action:
        analysis = self.analysis(view)
        if offers := [offer for offer in open_offers(analysis) if _obliges(analysis, offer)]:
            return Accept.form(offers[0].number)
        if view.task.kind == PLACE_SETTLEMENT:
            return _modest_site(analysis)
        if must_rob(view):
            return mildest_move(analysis).action
        usual = best_choice(analysis).action
        return End.form() if usual.type == "trade" and not _thinks_of_the_bank(analysis) else usual


def _obliges(analysis: Analysis, offer: Offer) -> bool:
    """It takes a fair offer even at a small loss, on the terms that keep `strong` from being milked."""
    deal = Deal.taking(offer)
    if not analysis.may(Accept.form(offer.number)) or deal.surplus < 0:
        return False
    return are_fit_terms(analysis, deal, offer.maker) and gain(analysis, deal) >= -LOSS_AS_A_FAVOUR


def _modest_site(analysis: Analysis) -> Action:
    sites = ranked_sites(analysis)
    modest = sites[int(SITES_LEFT_TO_OTHERS * len(sites)) :][:SITES_TO_PICK_FROM]
    return Settle.form(random.Random(f"{analysis.seed} {analysis.view.stage}").choice(modest))


def _thinks_of_the_bank(analysis: Analysis) -> bool:
    """Like a beginner, it waits for the dice, unless a 7 threatens its hand or a harbour makes the trade cheap."""
    is_crowded = analysis.hand.total > analysis.view.scenario.hand_limit
    return is_crowded or any(rate == 2 <= held for rate, held in zip(analysis.income.rates, analysis.hand, strict=True))
