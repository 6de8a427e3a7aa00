"""Answers to other seats' offers."""

from rules.actions.offers import Accept, Decline
from rules.bots.strong.choice import Choice
from rules.bots.strong.hands import distinct_aims, hand_worth
from rules.bots.strong.outlook import Outlook
from rules.bots.strong.wording import card_words
from rules.state.message import Message, SeatName
from rules.state.table import Offer

NEAR_WIN = 2  # points from the goal at which nobody gets a card
CLEAR_LEAD = 2
GAIN_ASKED = 1.03
GAIN_ASKED_OF_A_LEADER = 1.4


def open_offers(outlook: Outlook) -> list[Offer]:
    """Those that wait for the seat's answer. Which they are never depends on its hand."""
    return [offer for offer in outlook.view.offers if outlook.may(Decline.form(offer.number))]


def answer(outlook: Outlook, offer: Offer) -> Choice:
    return acceptance(offer) if outlook.may(Accept.form(offer.number)) and _is_good(outlook, offer) else refusal(offer)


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


def _is_good(outlook: Outlook, offer: Offer) -> bool:
    view = outlook.view
    theirs = view.open_points(offer.maker)
    if theirs >= view.scenario.points - NEAR_WIN or offer.get.total > 2 * offer.give.total:
        return False
    others = max(view.open_points(seat) for seat in view.in_game if seat != offer.maker)
    leads = theirs >= others and theirs >= view.open_points(outlook.me) + CLEAR_LEAD
    if leads and offer.get.total > offer.give.total:
        return False
    aims = distinct_aims(outlook)
    before = hand_worth(outlook, outlook.hand, aims)
    after = hand_worth(outlook, outlook.hand.minus(offer.get).plus(offer.give), aims)
    if not leads and offer.give.total > offer.get.total:
        return after >= before
    return after > before * (GAIN_ASKED_OF_A_LEADER if leads else GAIN_ASKED)
