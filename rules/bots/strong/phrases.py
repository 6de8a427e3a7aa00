"""Places, cards and purchases in the words of a suggestion."""

from rules.board.board import ANY_HARBOUR, Board
from rules.board.places import Corner, Hex
from rules.frame.forms import Action
from rules.state.cards import Cards
from rules.state.message import CommandText, Listing, Message, amount_of
from rules.state.names import a_harbour, hex_label, hex_labels, resource_name

_TO_SAVE_UP = {
    "settle": Message("to save up for a settlement"),
    "city": Message("to save up for a city"),
    "road": Message("to save up for a road"),
    "ship": Message("to save up for a ship"),
    "buy_card": Message("to save up for a development card"),
}
_TO_COMPLETE = {
    "settle": Message("to complete a settlement"),
    "city": Message("to complete a city"),
    "road": Message("to complete a road"),
    "ship": Message("to complete a ship"),
    "buy_card": Message("to complete a development card"),
}
_PURCHASES = {
    # Translators: these five stand in sentences such as "You could then {purchase}."
    "settle": Message("build a settlement"),
    "city": Message("build a city"),
    "road": Message("build a road"),
    "ship": Message("build a ship"),
    "buy_card": Message("buy a development card"),
}
_TO_KEEP = {
    "settle": Message("to keep {cards}: a settlement"),
    "city": Message("to keep {cards}: a city"),
    "road": Message("to keep {cards}: a road"),
    "ship": Message("to keep {cards}: a ship"),
    "buy_card": Message("to keep {cards}: a development card"),
}


def hex_words(board: Board, hex_: Hex) -> Message:
    return hex_label(board.terrain[hex_], board.numbers.get(hex_))


def site_words(board: Board, corner: Corner, *, harbours: bool = True) -> Listing | Message:
    """`wood 8, ore 5 and a 3:1 harbour`, the best number first."""
    words = hex_labels(board, corner)
    for trade in board.harbours_at.get(corner, ()) if harbours else ():
        words.append(
            a_harbour(trade)
            if trade == ANY_HARBOUR
            else Message("the {resource} harbour", resource=resource_name(trade))
        )
    return Listing(words) if words else Message("land that yields nothing")


def card_words(cards: Cards) -> Listing | Cards:
    """`2 grain and 3 ore`, or `nothing`."""
    return Listing(amount_of(resource, amount) for resource, amount in cards.items()) if cards.total else cards


def to_save_up_for(purchase: Action) -> Message:
    return _TO_SAVE_UP.get(purchase.type) or Message(
        "to save up for the move {command}", command=CommandText(purchase.command)
    )


def to_complete(purchase: Action) -> Message:
    return _TO_COMPLETE.get(purchase.type) or Message(
        "to complete the move {command}", command=CommandText(purchase.command)
    )


def purchase_words(purchase: Action) -> Message:
    # Translators: it stands in sentences such as "You could then {purchase}."
    other = Message("make the move {command}", command=CommandText(purchase.command))
    return _PURCHASES.get(purchase.type, other)


def to_keep(cards: Cards, purchase: Action | None) -> Message:
    """`purchase` is what the cards pay for."""
    if purchase is None:
        return Message("to keep {cards}", cards=card_words(cards))
    message = _TO_KEEP.get(purchase.type) or Message(
        "to keep {cards}: the move {command}", command=CommandText(purchase.command)
    )
    return message.with_params(cards=card_words(cards))
