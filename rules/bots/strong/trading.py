"""The seat's next move in trade with other seats."""

from rules.actions.offers import Accept, Decline, Withdraw
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.choice import Choice
from rules.bots.strong.deals import Deal, is_good
from rules.bots.strong.offering import counter_offer, next_offer
from rules.bots.strong.phrases import card_words
from rules.state.message import Message, SeatName
from rules.state.table import Offer


def trade_move(analysis: Analysis) -> Choice | None:
    """An answer, a counter-offer or an offer. Only a seat that knows who answers at once proposes anything."""
    if offers := open_offers(analysis):
        return _bargain(analysis, offers[0]) if analysis.bots else answer(analysis, offers[0])
    if analysis.bots and analysis.legal("end") and (offer := next_offer(analysis)):
        return Choice(offer)
    return None


def open_offers(analysis: Analysis) -> list[Offer]:
    """Those that wait for the seat's answer. Which they are never depends on its hand."""
    return [offer for offer in analysis.view.offers if analysis.may(Decline.form(offer.number))]


def answer(analysis: Analysis, offer: Offer) -> Choice:
    takes_it = analysis.may(Accept.form(offer.number)) and is_good(analysis, Deal.taking(offer), offer.maker)
    return acceptance(offer) if takes_it else refusal(offer)


def _bargain(analysis: Analysis, offer: Offer) -> Choice:
    """A counter-offer goes before the refusal, since a seat that has answered is not asked again."""
    choice = answer(analysis, offer)
    own = next((each for each in analysis.view.offers if each.maker == analysis.me), None)
    has_countered = own is not None and own.number > offer.number
    if choice == refusal(offer):
        counter = None if has_countered else counter_offer(analysis, offer)
        if counter is None or (own and counter.args[:2] == (own.give, own.get)):
            return choice
        choice = Choice(counter)
    # Its open offer was weighed alone, so it must not be taken on top of another trade.
    return Choice(Withdraw.form(own.number)) if own else choice


def acceptance(offer: Offer) -> Choice:
    why = Message(
        "to give {seat} {give} for {get}",
        seat=SeatName(offer.maker),
        give=card_words(offer.get),
        get=card_words(offer.give),
    )
    return Choice(Accept.form(offer.number), why)


def refusal(offer: Offer) -> Choice:
    return Choice(Decline.form(offer.number), Message("to turn down the offer from {seat}", seat=SeatName(offer.maker)))
