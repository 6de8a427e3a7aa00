"""The subject and opening of a mail about offers."""

from rules.actions.offers import OfferAccepted, Offered
from rules.state.message import Listing, Message, SeatName
from service.mail.outgoing.news import holder_of
from service.mail.outgoing.recipient import Recipient


def offer_headline(recipient: Recipient) -> tuple[Message, list[Message]]:
    """Offers that an earlier mail told of are not what this one is about."""
    for logged in reversed(recipient.untold):
        if isinstance(logged.event, OfferAccepted) and recipient.held(logged.event.maker, logged):
            taker = holder_of(logged.event.seat, logged)
            opening = Message(
                "{seat} accepted your offer: you gave {give} and got {get}.",
                seat=taker,
                give=logged.event.give,
                get=logged.event.get,
            )
            return Message("{seat} accepted your offer", seat=taker), [opening]
    view = recipient.view
    new = {logged.event.offer for logged in recipient.untold if isinstance(logged.event, Offered)}
    offers = [offer for offer in view.offers if view.you in offer.open_to]
    makers = dict.fromkeys(SeatName(offer.maker) for offer in offers if offer.number in new or view.you != view.active)
    if not makers:
        return Message("Your offer is answered"), [Message("Your offer is answered.")]
    subject = Message("An offer from {makers}", makers=Listing(makers))
    return subject, [Message("You have an offer from {makers}.", makers=Listing(makers))]
