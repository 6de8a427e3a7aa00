"""The count of the others' cards, in words."""

from rules import CardCount, View
from rules.state.message import Listing, Message, SeatName, plural
from rules.state.names import resource_name
from rules.state.seats import Seat


def counted_cards(view: View, count: CardCount | None) -> dict[Seat, Message]:
    """For each seat that holds cards which the viewer cannot see."""
    hidden = [seat for seat in view.in_game if seat not in view.hands and view.card_counts[seat]]
    return {seat: _hand(view, count, seat) for seat in hidden} if count else {}


def counted_lines(view: View, count: CardCount | None) -> dict[Seat, Message]:
    """The same, as sentences that name the seat."""
    return {
        seat: Message("Held by {seat}: {cards}.", seat=SeatName(seat), cards=cards)
        for seat, cards in counted_cards(view, count).items()
    }


def _hand(view: View, count: CardCount, seat: Seat) -> Message:
    certain = count.least[seat]
    unknown = view.card_counts[seat] - certain.total
    if not unknown:
        return Message("exactly {cards}", cards=certain)
    kinds = Listing([resource_name(kind) for kind, _ in count.most[seat].minus(certain).items()], "or")
    if not certain.total:
        return plural("{count} unknown card ({kinds})", "{count} unknown cards ({kinds})", unknown, kinds=kinds)
    return plural(
        "{cards}, plus {count} unknown card ({kinds})",
        "{cards}, plus {count} unknown cards ({kinds})",
        unknown,
        cards=certain,
        kinds=kinds,
    )
