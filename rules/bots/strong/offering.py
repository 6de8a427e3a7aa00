"""The trades that a seat proposes: offers in its own turn, counter-offers and posts."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement

from rules.actions.offers import MakeOffer, Offered
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.deals import (
    GAIN_ASKED,
    Deal,
    are_fit_terms,
    gain,
    is_about_to_win,
    is_good,
    pays_for_best_aim,
    surcharge,
)
from rules.bots.strong.hands import distinct_aims
from rules.bots.strong.income import THROWS, Income
from rules.engine.hosting import offers_can_be_made
from rules.frame.forms import Action
from rules.state.cards import RESOURCES, Cards, Resource
from rules.state.seats import Seat
from rules.state.table import Offer

MOST_OFFERS = 2  # in the seat's own turn
MOST_OFFERS_OUT_OF_TURN = 2  # a post and a counter-offer
MOST_POSTS = 2
AIMS_TO_TRADE_FOR = 3
GAIN_WORTH_ASKING = 0.08
LEAST_KEENNESS = 1.5
KEENNESS_ON_TWO = 1.5
KEENNESS_IN_TIME = 0.1  # a seat that cannot pay now may do so by its turn
ROLLS_AHEAD = 4


def next_offer(analysis: Analysis) -> Action | None:
    """In the seat's own turn, the most promising offer to another bot that it has not made yet."""
    view, aims = analysis.view, distinct_aims(analysis)
    made = view.this_turn.offers_by.count(analysis.me)
    if made >= MOST_OFFERS or not aims or analysis.hand.covers(aims[0].price) or not may_propose(analysis):
        return None
    promise = {
        MakeOffer.form(*deal, partner): gain(analysis, deal) * _keenness(analysis, deal, partner)
        for deal in wanted_deals(analysis, most_given=2)
        for partner in analysis.rivals
        if partner in analysis.bots and are_fit_terms(analysis, deal, partner) and _is_likely(analysis, deal, partner)
    }
    tried = offers_of_this_turn(analysis, made)
    untried = [offer for offer in sorted(promise, key=lambda offer: -promise[offer]) if offer not in tried]
    # Those that the events do not tell of were the best ones.
    return next(iter(untried[made - len(tried) :]), None)


def counter_offer(analysis: Analysis, offer: Offer) -> Action | None:
    """To the seat whose turn it is: what it asked for, at a price that suits; or else its price for other cards."""
    view, asked = analysis.view, Deal.taking(offer)
    if offer.maker != view.active or view.this_turn.offers_by.count(analysis.me) >= MOST_OFFERS_OUT_OF_TURN:
        return None
    singles = [Cards.of(resource) for resource in RESOURCES]
    other_prices = [Deal(asked.give, get) for card in singles for get in (card, asked.get.plus(card))]
    other_goods = [Deal(card, asked.get) for card in singles]
    for deals in (other_prices, other_goods):
        if good := [deal for deal in deals if deal != asked and _is_worth_proposing(analysis, deal, offer.maker)]:
            return MakeOffer.form(*min(good, key=lambda deal: (deal.surplus, -gain(analysis, deal))))
    return None


def posts(analysis: Analysis, standing: Sequence[Action]) -> list[Action]:
    """The standing ones that still pay, and new ones of a card for a card. Out of turn they are for the active seat."""
    view = analysis.view
    takers = analysis.rivals if view.active == analysis.me else [view.active]
    for_later = KEENNESS_IN_TIME if view.active == analysis.me else 0.0
    if any(is_about_to_win(view, taker) for taker in takers):
        return []

    def promise(deal: Deal) -> float:
        fit = [taker for taker in takers if are_fit_terms(analysis, deal, taker)]
        return gain(analysis, deal) * sum(for_later + _keenness(analysis, deal, taker) for taker in fit)

    deals = [deal for post in standing if _pays(analysis, deal := Deal(*post.args[:2]))]
    for deal in sorted(of_spare_cards(analysis, wanted_deals(analysis, most_given=1)), key=promise, reverse=True):
        if len(deals) < MOST_POSTS and promise(deal) and all(_go_together(analysis, deal, other) for other in deals):
            deals.append(deal)
    return [MakeOffer.form(*deal) for deal in deals]


def _go_together(analysis: Analysis, one: Deal, other: Deal) -> bool:
    """Both may be taken. Two that need the same card are fine, since a post waits while it cannot be paid."""
    both = Deal(one.give.plus(other.give), one.get.plus(other.get))
    return one != other and (not analysis.hand.covers(both.give) or gain(analysis, both) >= GAIN_ASKED)


def wanted_deals(analysis: Analysis, most_given: int) -> list[Deal]:
    """Each gets one card that a leading aim lacks, and gains enough to be worth asking."""
    hand = analysis.hand
    lacking = [hand.lacking(aim.price) for aim in distinct_aims(analysis)[:AIMS_TO_TRADE_FOR]]
    wanted = [Cards.of(resource) for resource in RESOURCES if any(each.amount(resource) for each in lacking)]
    deals = [Deal(give, get) for give in _bundles(hand, most_given) for get in wanted]
    deals = [deal for deal in deals if deal.has_two_sides and (not deal.surplus or pays_for_best_aim(analysis, deal))]
    return [deal for deal in deals if gain(analysis, deal) >= GAIN_WORTH_ASKING]


def of_spare_cards(analysis: Analysis, deals: list[Deal]) -> list[Deal]:
    """Those that give nothing which one of the two best aims needs, if there are any."""
    spare = [aim.price.lacking(analysis.hand) for aim in distinct_aims(analysis)[:2]]
    return [deal for deal in deals if all(cards.covers(deal.give) for cards in spare)] or deals


def _bundles(hand: Cards, most: int) -> Iterator[Cards]:
    for size in range(1, most + 1):
        for resources in combinations_with_replacement([resource for resource, _ in hand.items()], size):
            if hand.covers(bundle := Cards.from_singles(resources)):
                yield bundle


def may_propose(analysis: Analysis) -> bool:
    view = analysis.view
    is_waiting = any(offer.maker == analysis.me for offer in view.offers)
    return offers_can_be_made(view) and not is_waiting and not is_about_to_win(view, analysis.me)


def _is_worth_proposing(analysis: Analysis, deal: Deal, partner: Seat) -> bool:
    if not (analysis.hand.covers(deal.give) and deal.has_two_sides and is_good(analysis, deal, partner)):
        return False
    # A bot has made the best offer that it could. A person may have been trying their luck.
    return _is_likely(analysis, deal, partner) if partner in analysis.bots else _may_hold(analysis, deal, partner)


def _pays(analysis: Analysis, deal: Deal) -> bool:
    return analysis.hand.covers(deal.give) and gain(analysis, deal) >= GAIN_ASKED


def offers_of_this_turn(analysis: Analysis, made: int) -> list[Action]:
    own = [event for event in analysis.events if isinstance(event, Offered) and event.seat == analysis.me]
    return [MakeOffer.form(event.give, event.get, event.to) for event in own[::-1][:made]]


def _is_likely(analysis: Analysis, deal: Deal, partner: Seat) -> bool:
    """Whether it is worth asking a seat that judges as this one does."""
    if partner in analysis.bots and -deal.surplus < surcharge(analysis, analysis.me, partner):
        return False
    return _keenness(analysis, deal, partner) >= LEAST_KEENNESS


def _may_hold(analysis: Analysis, deal: Deal, partner: Seat) -> bool:
    return analysis.count.most[partner].covers(deal.get)


def _keenness(analysis: Analysis, deal: Deal, partner: Seat) -> float:
    """A seat likes to give what it has plenty of, and to get what it lacks. It is 0 if it surely cannot pay."""
    if not _may_hold(analysis, deal, partner):
        return 0.0
    plenty = _plenty(analysis, partner)
    asked = min(plenty[resource] for resource, _ in deal.get.items())
    given = min(plenty[resource] for resource, _ in deal.give.items())
    return asked / (1 + given) * (KEENNESS_ON_TWO if deal.surplus < 0 else 1)


@lru_cache(maxsize=8)
def _plenty(analysis: Analysis, seat: Seat) -> dict[Resource, float]:
    """The cards that the seat is likely to hold, with those that it will soon earn."""
    earned = Income.of(analysis.view, seat).earnings
    held = zip(RESOURCES, analysis.likely_hand(seat), strict=True)
    return {resource: cards + earned[resource] * ROLLS_AHEAD / THROWS for resource, cards in held}
