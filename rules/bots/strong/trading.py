"""Answers to other seats' offers."""

from rules.actions.offers import Accept, Decline
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.choice import Choice
from rules.bots.strong.hands import distinct_aims, hand_worth
from rules.bots.strong.phrases import card_words
from rules.state.message import Message, SeatName
from rules.state.table import Offer

NEAR_WIN = 2  # points from the goal at which nobody gets a card
CLEAR_LEAD = 2
GAIN_ASKED = 1.03
GAIN_ASKED_OF_A_LEADER = 1.4


def open_offers(analysis: Analysis) -> list[Offer]:
    """Those that wait for the seat's answer. Which they are never depends on its hand."""
    return [offer for offer in analysis.view.offers if analysis.may(Decline.form(offer.number))]


def answer(analysis: Analysis, offer: Offer) -> Choice:
    return (
        acceptance(offer) if analysis.may(Accept.form(offer.number)) and _is_good(analysis, offer) else refusal(offer)
    )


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


def _is_good(analysis: Analysis, offer: Offer) -> bool:
    view = analysis.view
    theirs = view.open_points(offer.maker)
    if theirs >= view.scenario.points - NEAR_WIN or offer.get.total > 2 * offer.give.total:
        return False
    others = max(view.open_points(seat) for seat in view.in_game if seat != offer.maker)
    leads = theirs >= others and theirs >= view.open_points(analysis.me) + CLEAR_LEAD
    if leads and offer.get.total > offer.give.total:
        return False
    aims = distinct_aims(analysis)
    before = hand_worth(analysis, analysis.hand, aims)
    after = hand_worth(analysis, analysis.hand.minus(offer.get).plus(offer.give), aims)
    if not leads and offer.give.total > offer.get.total:
        return after >= before
    return after > before * (GAIN_ASKED_OF_A_LEADER if leads else GAIN_ASKED)
