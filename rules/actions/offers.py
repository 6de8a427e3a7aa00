"""Trade between seats (R29 to R31)."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.actions.bank import expect_two_sides
from rules.actions.turns import AFTER_ROLL
from rules.frame.forms import Form
from rules.frame.limits import expect_held
from rules.frame.rule import Args, Rule
from rules.state.cards import Cards
from rules.state.draft import Draft
from rules.state.events import Event, Transfer
from rules.state.message import Message, SeatName, colour
from rules.state.refusal import Reason, Refusal
from rules.state.seats import Seat
from rules.state.state import State
from rules.state.table import Offer, Table

_PAIRED_TURN = Reason("paired_turn", Message("In a paired turn there is only trade with the bank."))
_NO_OFFERS = Reason("no_such_offer", Message("No offer is open. Offers lapse when the turn ends."))


@dataclass
class Offered(Event):
    """A seat made an offer, to one seat or, if `to` is null, to all."""

    type = "offered"
    final = True
    seat: Seat
    offer: int
    give: Cards
    get: Cards
    to: Seat | None

    def sentence(self) -> Message:
        if self.to:
            message = Message("{seat} offered {to} {give} for {get} (offer {offer}).", to=SeatName(self.to))
        else:
            message = Message("{seat} offered everyone {give} for {get} (offer {offer}).")
        return message.with_params(seat=SeatName(self.seat), give=self.give, get=self.get, offer=self.offer)


@dataclass
class OfferAccepted(Event):
    """`seat` accepted an offer: `maker` gave `give` and got `get`."""

    type = "offer_accepted"
    reveals = True
    seat: Seat
    offer: int
    maker: Seat
    give: Cards
    get: Cards

    def transfers(self) -> list[Transfer]:
        return [Transfer(self.maker, self.seat, self.give), Transfer(self.seat, self.maker, self.get)]

    def sentence(self) -> Message:
        return Message(
            "{seat} accepted offer {offer} and gave {maker} {get} for {give}.",
            seat=SeatName(self.seat),
            offer=self.offer,
            maker=SeatName(self.maker),
            get=self.get,
            give=self.give,
        )


@dataclass
class OfferDeclined(Event):
    """A seat declined an offer."""

    type = "offer_declined"
    final = True
    seat: Seat
    offer: int

    def sentence(self) -> Message:
        return Message("{seat} declined offer {offer}.", seat=SeatName(self.seat), offer=self.offer)


@dataclass
class OfferWithdrawn(Event):
    """The maker took an offer back."""

    type = "offer_withdrawn"
    final = True
    seat: Seat
    offer: int

    def sentence(self) -> Message:
        return Message("{seat} withdrew offer {offer}.", seat=SeatName(self.seat), offer=self.offer)


class MakeOffer(Rule):
    form = Form(
        "offer",
        "offer {give:cards} for {get:cards} [to {to:seat}]",
        Message("Offer a trade to the other players, or to one."),
        "offer 1 wool for 1 ore to blue",
        also=(
            "offer [to] {to:seat} {give:cards} for {get:cards}",
            "offer {give:cards} to {to:seat} for {get:cards}",
            "offer {give:cards} for {get:cards} to [all] [everyone] [anyone]",
        ),
    )
    during = (AFTER_ROLL,)
    anyone = True
    listed = False

    def obstacle(self, state: State, seat: Seat) -> Reason | None:
        return _PAIRED_TURN if state.is_paired_turn else None

    def check(self, state: State, seat: Seat, args: Args) -> Args:
        give, get, to = args
        if seat != state.active and to not in (None, state.active):
            message = Message("You can trade only with the seat whose turn it is, {seat}.", seat=SeatName(state.active))
            raise Refusal("wrong_partner", message)
        if to is not None and to not in state.seats_after(seat):
            message = Message("An offer goes to another seat in the game, and {colour} is not one.", colour=colour(to))
            raise Refusal("wrong_partner", message)
        expect_two_sides(give, get)
        expect_held(state.hands[seat], give)
        return args

    def perform(self, draft: Draft, seat: Seat, give: Cards, get: Cards, to: Seat | None) -> None:
        to = to if seat == draft.active else draft.active
        draft.offers_made += 1
        draft.offers += (Offer(draft.offers_made, seat, give, get, to, (to,) if to else (*draft.seats_after(seat),)),)
        draft.this_turn = draft.this_turn._replace(offers_by=(*draft.this_turn.offers_by, seat))
        draft.emit(Offered(seat, draft.offers_made, give, get, to))


def open_offer(table: Table, number: int) -> Offer:
    for offer in table.offers:
        if offer.number == number:
            return offer
    raise Refusal("no_such_offer", Message("Offer {offer} is not open.", offer=number))


def _close(draft: Draft, number: int) -> None:
    draft.offers = tuple(offer for offer in draft.offers if offer.number != number)


class _AnswerOffer(Rule):
    during = (AFTER_ROLL,)
    anyone = True

    def obstacle(self, state: State, seat: Seat) -> Reason | None:
        return None if state.offers else _NO_OFFERS

    def why_not(self, state: State, seat: Seat, offer: Offer) -> Reason | None:
        if seat in offer.open_to:
            return None
        return Reason("not_your_offer", Message("Offer {offer} is not open to you.", offer=offer.number))

    def choices(self, state: State, seat: Seat) -> Iterable[Args]:
        return [(offer.number,) for offer in state.offers if not self.why_not(state, seat, offer)]

    def check(self, state: State, seat: Seat, args: Args) -> Args:
        if reason := self.why_not(state, seat, open_offer(state, args[0])):
            raise Refusal(*reason)
        return args


class Accept(_AnswerOffer):
    form = Form(
        "accept", "accept {offer:number}", Message("Accept an offer."), "accept 3", ("accept offer {offer:number}",)
    )

    def why_not(self, state: State, seat: Seat, offer: Offer) -> Reason | None:
        if reason := super().why_not(state, seat, offer):
            return reason
        if not state.hands[seat].covers(offer.get):
            message = Message(
                "Offer {offer} asks for {cards}, which you do not hold.", offer=offer.number, cards=offer.get
            )
            return Reason("not_enough_cards", message)
        if not state.hands[offer.maker].covers(offer.give):
            message = Message(
                "The maker of offer {offer} no longer holds {cards}.", offer=offer.number, cards=offer.give
            )
            return Reason("maker_cannot_pay", message)
        return None

    def perform(self, draft: Draft, seat: Seat, number: int) -> None:
        offer = open_offer(draft, number)
        _close(draft, number)
        draft.hand_over(offer.maker, seat, offer.give)
        draft.hand_over(seat, offer.maker, offer.get)
        draft.emit(OfferAccepted(seat, number, offer.maker, offer.give, offer.get))


class Decline(_AnswerOffer):
    form = Form(
        "decline",
        "decline {offer:number}",
        Message("Decline an offer."),
        "decline 3",
        also=("decline offer {offer:number}", "reject [offer] {offer:number}"),
    )

    def perform(self, draft: Draft, seat: Seat, number: int) -> None:
        offers = (offer.declined_by(seat) if offer.number == number else offer for offer in draft.offers)
        draft.offers = tuple(offer for offer in offers if offer.open_to)
        draft.emit(OfferDeclined(seat, number))


class Withdraw(_AnswerOffer):
    form = Form(
        "withdraw",
        "withdraw {offer:number}",
        Message("Take back your offer."),
        "withdraw 3",
        ("withdraw offer {offer:number}",),
    )

    def why_not(self, state: State, seat: Seat, offer: Offer) -> Reason | None:
        if offer.maker == seat:
            return None
        return Reason("not_your_offer", Message("Offer {offer} is not yours.", offer=offer.number))

    def perform(self, draft: Draft, seat: Seat, number: int) -> None:
        _close(draft, number)
        draft.emit(OfferWithdrawn(seat, number))


RULES = (MakeOffer(), Accept(), Decline(), Withdraw())
