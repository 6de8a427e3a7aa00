"""Advice on trade for a person: what one card would pay for, whether an offer is fair, and what to answer."""

from typing import NamedTuple

from rules.actions.offers import Accept, MakeOffer
from rules.bots.advisor import Market
from rules.bots.strong.aims import Aim
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.choice import Choice
from rules.bots.strong.deals import GAIN_ASKED, Deal, completed_by, gain, is_about_to_win, is_good, leads
from rules.bots.strong.hands import distinct_aims
from rules.bots.strong.offering import counter_offer, may_propose, of_spare_cards, wanted_deals
from rules.bots.strong.phrases import card_words, purchase_words, to_complete
from rules.bots.strong.trading import acceptance, open_offers, refusal
from rules.frame.forms import Action
from rules.state.cards import Cards
from rules.state.message import Message, SeatName
from rules.state.table import Offer

MOST_WISHES = 2


class Verdict(NamedTuple):
    is_fair: bool
    sentence: Message


def market(analysis: Analysis) -> Market:
    wishes = [_wish(analysis, aim, card) for aim, card in _one_card_short(analysis)]
    payable = [offer for offer in open_offers(analysis) if offer.number in analysis.view.payable_offers]
    return Market(wishes, {offer.number: _verdict(analysis, offer).sentence for offer in payable})


def _wish(analysis: Analysis, aim: Aim, card: Cards) -> Message:
    if analysis.held_by_rivals.covers(card):
        wish = Message("If you got {card}, you could {purchase}.")
    else:
        wish = Message("If you got {card}, you could {purchase}, but nobody else holds any now.")
    return wish.with_params(card=card, purchase=purchase_words(aim.first))


def offer_to_all(analysis: Analysis) -> Choice | None:
    """None if another seat offers just that already."""
    choice = _best_offer(analysis) if may_propose(analysis) else None
    on_offer = [MakeOffer.form(*Deal.taking(offer)) for offer in open_offers(analysis)]
    return choice if choice and choice.action not in on_offer else None


def _best_offer(analysis: Analysis) -> Choice | None:
    """One card for one: for what is a card short, or else for what helps most."""
    for aim, card in _one_card_short(analysis):
        spare = aim.first_price.lacking(analysis.hand)
        deals = [Deal(Cards.of(resource), card) for resource, _ in spare.items()]
        if deals and analysis.held_by_rivals.covers(card):
            best = _best_of(analysis, deals)
            # Translators: {purpose} is a phrase such as "to complete a city". A full stop is added.
            why = Message("{purpose}, if someone will trade", purpose=to_complete(aim.first))
            return Choice(MakeOffer.form(*best), why)
    if deals := [deal for deal in wanted_deals(analysis, most_given=1) if analysis.held_by_rivals.covers(deal.get)]:
        best = _best_of(analysis, deals)
        return Choice(MakeOffer.form(*best), Message("to ask everyone now for {cards}", cards=card_words(best.get)))
    return None


def _best_of(analysis: Analysis, deals: list[Deal]) -> Deal:
    return max(of_spare_cards(analysis, deals), key=lambda deal: gain(analysis, deal))


def answers(analysis: Analysis, offer: Offer) -> list[Choice]:
    """For a seat whose turn it is not. A person is not as hard a bargainer as the bot: what is fair comes first."""
    accept = [acceptance(offer)] if analysis.may(Accept.form(offer.number)) else []
    decline = [refusal(offer)]
    if accept and _verdict(analysis, offer).is_fair:
        return accept + decline
    action = (counter_offer(analysis, offer) or _own_terms(analysis)) if may_propose(analysis) else None
    why = Message("to propose other terms to {seat}", seat=SeatName(offer.maker))
    counter = [Choice(action, why)] if action else []
    is_worth_haggling = accept and Deal.taking(offer).surplus >= 0
    return counter + decline + accept if is_worth_haggling else decline + counter + accept


def _own_terms(analysis: Analysis) -> Action | None:
    deals = [deal for deal in wanted_deals(analysis, most_given=1) if is_good(analysis, deal, analysis.view.active)]
    return MakeOffer.form(*_best_of(analysis, deals)) if deals else None


def _one_card_short(analysis: Analysis) -> list[tuple[Aim, Cards]]:
    """In the seat's own turn, the best aims whose next step lacks just one card, with that card."""
    by_kind: dict[str, tuple[Aim, Cards]] = {}
    for aim in distinct_aims(analysis) if analysis.legal("end") else ():
        missing = analysis.hand.lacking(aim.first_price)
        if missing.total == 1:
            by_kind.setdefault(aim.first.type, (aim, missing))
    return list(by_kind.values())[:MOST_WISHES]


def _verdict(analysis: Analysis, offer: Offer) -> Verdict:
    view, deal, maker = analysis.view, Deal.taking(offer), SeatName(offer.maker)
    if not analysis.hand.covers(deal.give):
        return Verdict(False, Message("You do not hold the cards for it."))
    if is_about_to_win(view, offer.maker):
        return Verdict(False, Message("Beware: {seat} is close to winning.", seat=maker))
    if deal.surplus < 1 and leads(view, offer.maker, analysis.me):
        return Verdict(False, Message("Beware: {seat} is well ahead of you, and should pay more.", seat=maker))
    completed = completed_by(analysis, deal)
    if deal.surplus < 0 and completed and is_good(analysis, deal, offer.maker):
        dear = Message("It is dear but worth it: you could then {purchase}.", purchase=purchase_words(completed.first))
        return Verdict(True, dear)
    if deal.surplus < 0:
        return Verdict(False, Message("It is not a fair trade: you would give more cards than you get."))
    if aim := _set_back_by(analysis, deal):
        costly = Message("It is a poor trade for you: you need what it asks for, so that you can {purchase}.")
        return Verdict(False, costly.with_params(purchase=purchase_words(aim.last)))
    if completed:
        helps = Message("It is a fair trade, and you could then {purchase}.", purchase=purchase_words(completed.first))
        return Verdict(True, helps)
    if gain(analysis, deal) >= GAIN_ASKED:
        return Verdict(True, Message("It is a fair trade, and it helps you."))
    return Verdict(True, Message("It is a fair trade, though you gain little by it."))


def _set_back_by(analysis: Analysis, deal: Deal) -> Aim | None:
    """The best aim, if the trade takes a card from it and does not make up for that."""
    before, after = analysis.hand, deal.done_with(analysis.hand)
    for aim in distinct_aims(analysis)[:1]:
        if after.lacking(aim.price).total > before.lacking(aim.price).total and gain(analysis, deal) < -GAIN_ASKED:
            return aim
    return None
