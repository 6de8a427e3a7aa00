"""Offers to other bots. `strong` guesses what a rival may take; `master` works out the answer that it would get."""

from itertools import combinations_with_replacement

from rules.actions.offers import MakeOffer
from rules.bots.master.lookahead import Lookahead
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.deals import GAIN_ASKED, Deal, gain, is_about_to_win, is_good, leads
from rules.bots.strong.hands import distinct_aims
from rules.bots.strong.offering import AIMS_TO_TRADE_FOR, may_propose, offers_of_this_turn
from rules.engine.views import view_for
from rules.frame.forms import Action
from rules.state.cards import NO_CARDS, RESOURCES, Cards
from rules.state.seats import Seat

MOST_OFFERS = 3  # in a turn

_BUNDLES = [Cards.from_singles(cards) for size in (1, 2) for cards in combinations_with_replacement(RESOURCES, size)]
_ANY_DEALS = [Deal(give, get) for give in _BUNDLES for get in _BUNDLES]
_DEALS = [deal for deal in _ANY_DEALS if deal.has_two_sides and deal.give.total + deal.get.total <= 3]


def best_offer(lookahead: Lookahead) -> Action | None:
    """The deal that gains most, among those that some bot would take. Whoever is furthest behind is asked first."""
    analysis, view, me = lookahead.analysis, lookahead.analysis.view, lookahead.me
    made = view.this_turn.offers_by.count(me)
    partners = [rival for rival in analysis.rivals if rival in analysis.bots and not is_about_to_win(view, rival)]
    if made >= MOST_OFFERS or not partners or not may_propose(analysis):
        return None
    tried = offers_of_this_turn(analysis, made)
    if len(tried) < made or not (deals := _wanted(analysis)):
        return None
    guess = lookahead.guesses[made % len(lookahead.guesses)]
    partners.sort(key=view.open_points)
    minds = {partner: Analysis(view_for(guess, partner), analysis.seed, analysis.events) for partner in partners}
    for deal in deals:
        for partner, mind in minds.items():
            offer = MakeOffer.form(*deal, partner)
            feeds_a_leader = deal.surplus <= 0 and leads(view, partner, me)
            if offer not in tried and not feeds_a_leader and _would_take(mind, Deal(deal.get, deal.give), me):
                return offer
    return None


def _would_take(mind: Analysis, deal: Deal, maker: Seat) -> bool:
    return mind.hand.covers(deal.give) and is_good(mind, deal, maker)


def _wanted(analysis: Analysis) -> list[Deal]:
    """Those that bring a card which a leading aim lacks, for less than the bank asks. Best first."""
    hand, aims = analysis.hand, distinct_aims(analysis)[:AIMS_TO_TRADE_FOR]
    if not aims or hand.covers(aims[0].price):
        return []
    lacking = Cards._make(map(max, NO_CARDS, *(hand.lacking(aim.price) for aim in aims)))
    gains = {
        deal: gain(analysis, deal)
        for deal in _DEALS
        if hand.covers(deal.give)
        and deal.get.shared_with(lacking).total
        and analysis.income.lots(deal.give) < deal.get.total
    }
    return sorted((deal for deal in gains if gains[deal] >= GAIN_ASKED), key=lambda deal: -gains[deal])
